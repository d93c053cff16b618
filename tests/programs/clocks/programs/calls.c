/* Uses each system call that the tracer governs. The argument names a group of them.
 *
 * It prints the same in a plain terminal as on the virtual clock. Times are counted in steps, and
 * are printed as whole steps. STEP_MS sets the length of one. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/aio_abi.h>
#include <linux/futex.h>
#include <linux/io_uring.h>
#include <mqueue.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#ifndef SYS_poll /* Newer processors have only the newer calls. */
#define SYS_poll 9999
#define SYS_select 9999
#define time_by_call() time(0)
#else
#define time_by_call() syscall(SYS_time, 0)
#endif

typedef struct timespec timespec;
#define SECOND 1000000000LL
static long long step, began;
static int quiet[2], poller, word;
static volatile sig_atomic_t handled;
static siginfo_t last;

static long long ns(timespec time) { return time.tv_sec * SECOND + time.tv_nsec; }
static long long us(struct timeval time) { return time.tv_sec * SECOND + time.tv_usec * 1000; }
static long long now(clockid_t clock) { timespec time; clock_gettime(clock, &time); return ns(time); }
static timespec spec(long long time) { return (timespec){time / SECOND, time % SECOND}; }
static timespec length(double steps) { return spec(steps * step); }
static timespec end(clockid_t clock, double steps) { return spec(now(clock) + steps * step); }
static struct timeval coarse(double steps) { timespec t = length(steps); return (struct timeval){t.tv_sec, t.tv_nsec / 1000}; }
static int ms(double steps) { return steps * step / 1000000; }
static long long steps(long long time) { return (time + step / 2) / step; }
static void rest(double steps) { timespec time = length(steps); nanosleep(&time, 0); }
static void begin(void) { began = now(CLOCK_MONOTONIC); }
static void on_signal(int number, siginfo_t *info, void *context) { handled++; last = *info; }

static void handle(int number, int flags) {
    sigaction(number, &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | flags}, 0);
}

static void say(const char *what, long result) {
    const char *error = result == -1 ? strerrorname_np(errno) : "";
    printf("%s: %ld%s after %lld\n", what, result, error, steps(now(CLOCK_MONOTONIC) - began));
    begin();
}

static void say_left(long long time) { printf("  left %lld\n", steps(time)); }

/* Each of these waits for n steps. */
static void with_nanosleep(double n) {
    timespec time = length(n), left = length(9);
    say("nanosleep", syscall(SYS_nanosleep, &time, &left));
    say_left(ns(left));
}
static void with_clock_nanosleep(double n) {
    timespec time = length(n);
    say("clock_nanosleep", syscall(SYS_clock_nanosleep, CLOCK_REALTIME, 0, &time, &time));
    say_left(ns(time));
}
static void with_sleep_until(double n) {
    timespec time = end(CLOCK_REALTIME, n), left = length(9);
    say("sleep until", syscall(SYS_clock_nanosleep, CLOCK_REALTIME, TIMER_ABSTIME, &time, &left));
    say_left(ns(left));
}
static void with_poll(double n) {
    struct pollfd file = {quiet[0], POLLIN, POLLHUP};
    say("poll", syscall(SYS_poll, &file, 1, ms(n)));
    printf("  events %d\n", file.revents);
}
static void with_ppoll(double n) {
    timespec time = length(n);
    sigset_t none = {};
    say("ppoll", syscall(SYS_ppoll, &(struct pollfd){quiet[0], POLLIN}, 1, &time, &none, 8));
    say_left(ns(time));
}
static void with_select(double n) {
    struct timeval time = coarse(n);
    fd_set files = {};
    FD_SET(quiet[0], &files);
    say("select", syscall(SYS_select, FD_SETSIZE, &files, 0, 0, &time));
    printf("  left %lld, set %d\n", steps(us(time)), FD_ISSET(quiet[0], &files));
}
static void with_pselect(double n) {
    timespec time = length(n);
    fd_set files = {};
    FD_SET(quiet[0], &files);
    say("pselect", syscall(SYS_pselect6, quiet[0] + 1, &files, 0, 0, &time, 0));
    printf("  left %lld, set %d\n", steps(ns(time)), FD_ISSET(quiet[0], &files));
}
static void with_epoll(double n) { say("epoll_wait", epoll_wait(poller, &(struct epoll_event){}, 1, ms(n))); }
static void with_epoll_pwait(double n) {
    say("epoll_pwait", epoll_pwait(poller, &(struct epoll_event){}, 1, ms(n), &(sigset_t){}));
}
static void with_epoll_pwait2(double n) {
    timespec time = length(n);
    say("epoll_pwait2", syscall(441, poller, &(struct epoll_event){}, 1, &time, 0, 8));
}
static void with_futex(double n) {
    timespec time = length(n);
    say("futex", syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, 0, &time));
}
static void with_futex_until(double n) {
    timespec time = end(CLOCK_MONOTONIC, n);
    say("futex until", syscall(SYS_futex, &word, FUTEX_WAIT_BITSET, 0, &time, 0, -1));
}
static void with_futex_waitv(double n) {
    timespec time = end(CLOCK_MONOTONIC, n);
    uint64_t waiter[] = {0, (uintptr_t)&word, 2};
    say("futex_waitv", syscall(449, waiter, 1, 0, &time, CLOCK_MONOTONIC));
}
static void with_futex_wait(double n) {
    timespec time = end(CLOCK_REALTIME, n);
    say("futex_wait", syscall(455, &word, 0L, 0xffffffffL, 2, &time, CLOCK_REALTIME));
}
static void with_semaphore(double n) {
    sem_t semaphore;
    timespec time = end(CLOCK_REALTIME, n);
    sem_init(&semaphore, 0, 0);
    say("sem_timedwait", sem_timedwait(&semaphore, &time));
}
static void with_sigtimedwait(double n) {
    timespec time = length(n);
    say("sigtimedwait", sigtimedwait(&(sigset_t){}, 0, &time));
}
static void with_semtimedop(double n) {
    timespec time = length(n);
    int set = semget(IPC_PRIVATE, 1, 0600);
    say("semtimedop", semtimedop(set, &(struct sembuf){0, -1}, 1, &time));
    semctl(set, 0, IPC_RMID);
}
static mqd_t new_queue(void) {
    char name[32];
    sprintf(name, "/ttt-test-%d", getpid());
    mqd_t queue = mq_open(name, O_CREAT | O_RDWR, 0600, &(struct mq_attr){0, 1, 1});
    mq_unlink(name);
    return queue;
}
static void with_mq_receive(double n) {
    timespec time = end(CLOCK_REALTIME, n);
    say("mq_timedreceive", mq_timedreceive(new_queue(), (char[1]){}, 1, 0, &time));
}
static void with_mq_send(double n) {
    timespec time = end(CLOCK_REALTIME, n);
    mqd_t queue = new_queue();
    mq_send(queue, "x", 1, 0);
    say("mq_timedsend", mq_timedsend(queue, "x", 1, 0, &time));
}
static void with_aio(double n) {
    static aio_context_t context;
    timespec time = length(n);
    if (!context) syscall(SYS_io_setup, 1, &context);
    say("io_getevents", syscall(SYS_io_getevents, context, 1, 1, &(struct io_event){}, &time));
}

static void (*waits[])(double) = {
    with_nanosleep, with_clock_nanosleep, with_sleep_until, with_poll, with_ppoll, with_select,
    with_pselect, with_epoll, with_epoll_pwait, with_epoll_pwait2, with_futex, with_futex_until,
    with_futex_waitv, with_futex_wait, with_semaphore, with_sigtimedwait, with_semtimedop,
    with_mq_receive, with_mq_send, with_aio,
};

/* Each of these has no timeout, and is ended by an alarm after n steps. */
static void ring_after(double n) { handle(SIGALRM, 0), setitimer(ITIMER_REAL, &(struct itimerval){{}, coarse(n)}, 0); }
static void only_epoll(double n) { ring_after(n), say("epoll_wait", epoll_wait(poller, &(struct epoll_event){}, 1, -1)); }
static void only_sigwait(double n) { ring_after(n), say("sigwaitinfo", sigwaitinfo(&(sigset_t){}, 0)); }
static void only_read(double n) { ring_after(n), say("read", read(quiet[0], &word, 1)); }
static void only_pause(double n) { ring_after(n), say("pause", pause()); }

static void (*untimed[])(double) = {only_epoll, only_sigwait, only_read, only_pause};

static void open_files(void) {
    pipe(quiet);
    poller = epoll_create1(0);
    epoll_ctl(poller, EPOLL_CTL_ADD, quiet[0], &(struct epoll_event){EPOLLIN});
}

/* Run all waits side by side, each in a process that gets a signal after one step and after two. */
#define wait_in_all(...) wait_in(waits, __VA_ARGS__)
#define wait_in(list, ...) wait_in_each(list, sizeof list / sizeof *list, __VA_ARGS__)
static void wait_in_each(void (**waits)(double), int count, double n, int first, int second) {
    int outputs[count][2], children[count];
    for (int i = 0; i < count; i++) {
        pipe(outputs[i]);
        if (!(children[i] = fork())) {
            dup2(outputs[i][1], 1), open_files(), begin(), waits[i](n), exit(0);
        }
        close(outputs[i][1]);
    }
    for (int turn = 0; turn < 2; turn++) {
        rest(1);
        for (int i = 0; i < count; i++) kill(children[i], turn ? second : first);
    }
    for (int i = 0; i < count; i++) {
        for (char letter; read(outputs[i][0], &letter, 1) > 0;) putchar(letter);
    }
    while (wait(0) > 0) {}
}

static void timeouts(void) { wait_in_all(2, 0, 0); }
static void no_time(void) { wait_in_all(0, 0, 0); }
static void handlers(void) { handle(SIGUSR1, 0), wait_in_all(3, SIGUSR1, 0); }
static void restarts(void) { handle(SIGUSR1, SA_RESTART), wait_in_all(3, SIGUSR1, 0); }
static void ignored(void) { signal(SIGUSR1, SIG_IGN), wait_in_all(3, SIGWINCH, SIGUSR1); }
static void suspended(void) { wait_in_all(3, SIGSTOP, SIGCONT); }

static void no_timeout(void) {
    signal(SIGUSR1, SIG_IGN), wait_in(untimed, 3, SIGWINCH, SIGUSR1);
    wait_in(untimed, 3, SIGSTOP, SIGCONT);
    handle(SIGUSR1, SA_RESTART), wait_in(untimed, 3, SIGUSR1, 0);
}

static void *write_later(void *_) { rest(1); write(quiet[1], "x", 1); return 0; }
static void *lock_and_stay(void *mutex) { pthread_mutex_lock(mutex); pause(); return 0; }

static void woken(void) {
    pthread_t thread;
    for (int i = 3; i <= 9; i++) { /* those that wait for a file */
        pthread_create(&thread, 0, write_later, 0);
        begin(), waits[i](3), pthread_join(thread, 0), read(quiet[0], (char[1]){}, 1);
    }
    if (!fork()) rest(1), kill(getppid(), SIGWINCH), rest(1), write(quiet[1], "x", 1), _exit(0);
    say("epoll_wait for ever", epoll_wait(poller, &(struct epoll_event){}, 1, -1));
    pthread_mutex_t mutex;
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind), pthread_mutexattr_setprotocol(&kind, PTHREAD_PRIO_INHERIT);
    pthread_mutex_init(&mutex, &kind), pthread_create(&thread, 0, lock_and_stay, &mutex);
    rest(1);
    timespec time = end(CLOCK_REALTIME, 1);
    say("lock with inheritance", pthread_mutex_timedlock(&mutex, &time));
}

static void mistakes(void) {
    timespec wrong = {0, SECOND}, negative = {-1, 0}, past = {1, 0};
    say("too many nanoseconds", nanosleep(&wrong, 0));
    say("negative", syscall(SYS_ppoll, 0, 0, &negative, 0, 8));
    say("no address", syscall(SYS_nanosleep, 8, 0));
    say("null", syscall(SYS_nanosleep, 0, 0));
    say("no such clock", syscall(SYS_clock_gettime, 99, &past));
    say("nowhere to put the time", syscall(SYS_clock_gettime, CLOCK_MONOTONIC, 8));
    say("a clock that has no sleep", syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC_RAW, 0, &past, 0));
    say("long ago", syscall(SYS_futex, &word, FUTEX_WAIT_BITSET, 0, &past, 0, -1));
    say("another value", syscall(SYS_futex, &word, FUTEX_WAIT_BITSET, 1, &past, 0, -1));
    say("no such file", epoll_wait(99, &(struct epoll_event){}, 1, 1000));
    say("no such timer", syscall(SYS_timer_gettime, 99, &(struct itimerspec){}));
    say("no timerfd", timerfd_settime(quiet[0], 0, &(struct itimerspec){}, 0));
    say("a wrong alarm", setitimer(ITIMER_REAL, &(struct itimerval){{}, {0, 1000000}}, 0));
}

static void readings(void) {
    clockid_t clocks[] = {0, 1, 4, 5, 6, 7, 11};
    long long before[7], ticks = times(0);
    struct timeval day;
    timespec asked;
    for (int i = 0; i < 7; i++) before[i] = now(clocks[i]);
    rest(2);
    for (int i = 0; i < 7; i++) {
        syscall(SYS_clock_gettime, clocks[i], &asked);
        printf("clock %d: %lld %lld\n", clocks[i], steps(now(clocks[i]) - before[i]), steps(ns(asked) - before[i]));
    }
    gettimeofday(&day, 0);
    printf("gettimeofday: %lld\n", steps(us(day) - before[0]));
    syscall(SYS_gettimeofday, &day, &(struct timezone){});
    printf("as a call: %lld\n", steps(us(day) - before[0]));
    printf("time: %d %d\n", labs(time(0) - day.tv_sec) <= 1, labs(time_by_call() - day.tv_sec) <= 1);
    printf("times: %lld\n", steps((times(0) - ticks) * SECOND / sysconf(_SC_CLK_TCK)));
    prctl(PR_SET_DUMPABLE, 0);
    if (begin(), !fork()) rest(1), say("not dumpable", 0), exit(0);
    wait(0);
}

static void alarms(void) {
    struct itimerval setting = {coarse(1), coarse(2)}, old;
    handle(SIGALRM, 0);
    printf("alarm: %d", alarm(100)), printf(" %d", alarm(7)), printf(" %d\n", alarm(0));
    setitimer(ITIMER_REAL, &setting, 0);
    rest(1), getitimer(ITIMER_REAL, &old), say_left(us(old.it_value));
    say("first", pause()), say("second", read(quiet[0], &old, 1));
    printf("from the kernel: %d\n", last.si_code == SI_KERNEL);
    if (!fork()) getitimer(ITIMER_REAL, &old), say_left(us(old.it_value)), exit(0);
    wait(0);
    setitimer(ITIMER_REAL, &(struct itimerval){}, &old), say_left(us(old.it_interval));
    rest(2), say("stopped", handled);
    int status;
    if (!fork()) setitimer(ITIMER_REAL, &setting, 0), execlp("sleep", "sleep", "9999", NULL);
    wait(&status), say("after exec", WTERMSIG(status));
}

static void on_tick(union sigval value) { write(quiet[1], &value.sival_int, 1); }

static void timers(void) {
    timer_t timer;
    struct itimerspec left;
    sigset_t set = {};
    handle(SIGRTMIN, 0), handle(SIGALRM, 0), sigaddset(&set, SIGRTMIN);
    timer_create(CLOCK_REALTIME, 0, &timer);
    timer_settime(timer, TIMER_ABSTIME, &(struct itimerspec){{}, end(CLOCK_REALTIME, 1)}, 0);
    say("by default", pause());
    timer_create(CLOCK_MONOTONIC, &(struct sigevent){{42}, SIGRTMIN, SIGEV_SIGNAL}, &timer);
    timer_settime(timer, 0, &(struct itimerspec){length(2), length(1)}, 0);
    sigprocmask(SIG_BLOCK, &set, 0), rest(6), sigprocmask(SIG_UNBLOCK, &set, 0);
    say("blocked", handled);
    printf("%d %d, overrun %d %d\n", last.si_code, last.si_int, last.si_overrun, timer_getoverrun(timer));
    timer_gettime(timer, &left), say_left(ns(left.it_value)), say_left(ns(left.it_interval));
    timer_delete(timer), rest(2), say("deleted", handled);
    timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_notify = SIGEV_NONE}, &timer);
    timer_settime(timer, 0, &(struct itimerspec){{}, length(3)}, 0), rest(1);
    timer_settime(timer, 0, &(struct itimerspec){}, &left), say_left(ns(left.it_value));
    struct sigevent in_thread = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = on_tick};
    timer_create(CLOCK_BOOTTIME, &in_thread, &timer);
    timer_settime(timer, 0, &(struct itimerspec){{}, length(1)}, 0);
    say("in a thread", read(quiet[0], &left, 1));
}

static void timer_files(void) {
    uint64_t ticks;
    struct itimerspec left;
    int file = timerfd_create(CLOCK_MONOTONIC, 0), date = timerfd_create(CLOCK_REALTIME, 0);
    timerfd_settime(date, TFD_TIMER_ABSTIME, &(struct itimerspec){{}, end(CLOCK_REALTIME, 2)}, 0);
    say("at a date", poll(&(struct pollfd){date, POLLIN}, 1, ms(5)));
    timerfd_settime(date, 0, &(struct itimerspec){}, 0);
    say("set again", poll(&(struct pollfd){date, POLLIN}, 1, 0));
    timerfd_settime(file, 0, &(struct itimerspec){length(2), length(1)}, 0);
    read(file, &ticks, 8), say("first", ticks);
    int copy = dup(file);
    close(file), read(copy, &ticks, 8), say("a copy", ticks);
    rest(5), read(copy, &ticks, 8), say("unread", ticks);
    timerfd_gettime(copy, &left), say_left(ns(left.it_value)), say_left(ns(left.it_interval));
    epoll_ctl(poller, EPOLL_CTL_ADD, copy, &(struct epoll_event){EPOLLIN});
    close(copy), with_epoll(2);
    timerfd_settime(date, TFD_TIMER_ABSTIME, &(struct itimerspec){{}, {1, 0}}, 0);
    read(date, &ticks, 8), say("long ago", ticks);
}

static void *become_sleep(void *_) { rest(1); execlp("sleep", "sleep", "0", NULL); return 0; }
static void *stay(void *_) { rest(2); return 0; }

static void threads(void) {
    pthread_t thread;
    if (!fork()) pthread_create(&thread, 0, become_sleep, 0), rest(9), _exit(1);
    say("exec in a thread", wait(0) > 0);
    if (!fork()) pthread_create(&thread, 0, stay, 0), syscall(SYS_exit, 0);
    say("the first thread ends first", wait(0) > 0);
    if (!vfork()) rest(1), _exit(0);
    say("a sleep after vfork", wait(0) > 0);
}

static void spin(void) {
    while (now(CLOCK_MONOTONIC) < began + step) {}
    say("spun", 0);
}

/* Waits that stay on the real clock, each with an alarm that must not overtake it. */
static void socket_timeout(void) {
    int pair[2];
    struct timeval time = coarse(1);
    socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
    setsockopt(pair[0], SOL_SOCKET, SO_RCVTIMEO, &time, sizeof time);
    if (!fork()) rest(0.2), _exit(0); /* its signal is ignored */
    alarm(60), say("recv", recv(pair[0], &word, 1, 0));
}

static void terminal_timeout(void) {
    struct termios modes;
    tcgetattr(0, &modes);
    modes.c_lflag &= ~ICANON, modes.c_cc[VMIN] = 0, modes.c_cc[VTIME] = ms(1) / 100;
    tcsetattr(0, TCSANOW, &modes);
    alarm(60), say("read", read(0, &word, 1));
}

static int submit_timeout(timespec time, int flags) {
    struct io_uring_params layout = {};
    int ring = syscall(SYS_io_uring_setup, 1, &layout);
    if (ring < 0) exit(77);
    char *queue = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring, IORING_OFF_SQ_RING);
    struct io_uring_sqe *entry = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring, IORING_OFF_SQES);
    *entry = (struct io_uring_sqe){.opcode = IORING_OP_TIMEOUT, .addr = (uintptr_t)&time, .len = 1, .timeout_flags = flags};
    *(unsigned *)(queue + layout.sq_off.tail) = 1;
    syscall(SYS_io_uring_enter, ring, 1, 0, 0, 0, 0);
    return ring;
}

static void ring_timeout(void) { say("io_uring", poll(&(struct pollfd){submit_timeout(length(1), 0), POLLIN}, 1, 60000)); }

/* These meet the kernel's own time. */
static void ring_deadline(void) { submit_timeout(end(CLOCK_MONOTONIC, 1), IORING_TIMEOUT_ABS), puts("submitted"); }
static void timestamps(void) { say("set", setsockopt(socket(AF_UNIX, SOCK_DGRAM, 0), SOL_SOCKET, SO_TIMESTAMP, &(int){1}, 4)); }

int main(int count, char **arguments) {
#define GROUP(name) if (!strcmp(arguments[1], #name)) name();
    step = atoll(getenv("STEP_MS")) * 1000000;
    setbuf(stdout, 0), open_files(), begin();
    GROUP(timeouts) GROUP(no_time) GROUP(handlers) GROUP(restarts) GROUP(ignored) GROUP(suspended)
    GROUP(no_timeout)
    GROUP(woken) GROUP(mistakes) GROUP(readings) GROUP(alarms) GROUP(timers) GROUP(timer_files)
    GROUP(threads) GROUP(spin) GROUP(socket_timeout) GROUP(terminal_timeout) GROUP(ring_timeout)
    GROUP(ring_deadline) GROUP(timestamps)
}
