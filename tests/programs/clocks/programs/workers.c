/* Threads that take turns by a sleep, a condition with a timeout, and an alarm. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;

static void *sleep_in_steps(void *name) {
    for (int i = 0; i < 2; i++) usleep(300000), printf("%s", (char *)name);
    return 0;
}

static void *time_out(void *name) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end), end.tv_sec++;
    pthread_mutex_lock(&lock), pthread_cond_timedwait(&never, &lock, &end);
    printf("%s", (char *)name);
    return 0;
}

static void on_alarm(int number) {}

int main(void) {
    pthread_t thread;
    setbuf(stdout, 0), signal(SIGALRM, on_alarm), alarm(2);
    pthread_create(&thread, 0, time_out, "c");
    pthread_create(&thread, 0, sleep_in_steps, "a");
    pthread_create(&thread, 0, sleep_in_steps, "b");
    struct timespec length = {5, 500000000};
    nanosleep(&length, &length);
    printf(" %ld s left\n", length.tv_sec);
}
