"""Takes each stop of a traced thread to the part that handles it, and lets the thread go on."""

import _signal as signal  # type: ignore[import-not-found]
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from ...process.proc import read_field, read_proc
from . import interruptions, kernel
from .clock import MICROSECOND, TracerClock
from .connections import Connections
from .cores import Cores
from .file_stamps import FileStamps
from .kernel import CONTINUE, LISTEN, ptrace
from .limits import EXEC_CALLS, Limits
from .readings import Readings
from .timers import Timers
from .tracees import Call, Process, Tracee
from .waits import Waits

_RETURN_FROM_CALL = signal.SIGTRAP | 0x80


class Stops:
    def __init__(self, clock: TracerClock, python_date: int, clock_socket: str) -> None:
        self._clock, self._python_date = clock, python_date
        self.processes: dict[int, Process] = {}
        self.threads: dict[int, Tracee] = {}
        self.readings, self._waits = Readings(clock), Waits(clock, self._is_busy)
        self._timers, self.limits = Timers(clock, self.processes), Limits()
        self.cores = Cores(clock, self.processes, self.threads)
        self.connections = Connections(clock_socket, self._on_python, self._on_network)
        self._stamps = FileStamps(clock_socket.rpartition(os.sep)[0], self.processes)
        parts = self.readings, self._waits, self._timers, self.limits, self.cores, self.connections
        self._handlers = {
            name: each for part in (*parts, self._stamps) for name, each in part.handlers().items()
        }
        self._serials = count()
        self._newcomers: set[Tracee] = set()
        """Threads that have just begun, or become another program. They start one at a time,
        when all else is at rest, so that they race neither their makers nor each other."""
        self.on_child: Callable[[int, int], None] = lambda pid, status: None
        """Gets what `waitpid` would tell a parent that does not trace."""

    def install_filter(self) -> None:
        """In the program, before it starts."""
        conditions = {name: condition for name, (condition, _) in self._handlers.items()}
        kernel.install_filter(conditions | interruptions.WATCHED)

    def attach(self, pid: int) -> None:
        kernel.attach(pid)
        self._add(pid, pid, None).is_new = False
        self.cores.start(pid)

    def serve(self) -> bool:
        """Handle one stop or end of a thread. False if there is none."""
        try:
            thread_id, status = os.waitpid(-1, os.WNOHANG | kernel.THREADS_TOO)
        except ChildProcessError:
            return False
        if not thread_id:
            return False
        if not os.WIFSTOPPED(status):
            self._remove(thread_id)
            self.on_child(thread_id, status)
        elif thread := self.threads.get(thread_id) or self._add_unannounced(thread_id):
            self._on_stop(thread, status)
        else:
            ptrace(CONTINUE, thread_id, 0, 0)
        return True

    def start_newcomer(self) -> bool:
        """False if none is waiting."""
        if not self._newcomers:
            return False
        self._newcomers.remove(thread := min(self._newcomers, key=lambda each: each.rank))
        thread.is_held = thread.is_new = False
        thread.resume()
        return True

    def on_work(self) -> None:
        """Now and then while the program works. If it has much to do, speed goes before order."""
        self.cores.on_work()
        if self._is_busy():
            self._waits.wake_go_monitors()
            while self.start_newcomer():
                pass

    def _is_busy(self) -> bool:
        return self.cores.are_all_used or self._clock.is_at_real_speed

    def move_clock(self, now: int) -> None:
        if now > self._clock.now:
            self._clock.now = now
            self._stamps.before_jump(now // MICROSECOND)
            for process in self.processes.values():
                self.readings.publish(process)

    def _on_stop(self, thread: Tracee, status: int) -> None:
        event, number = status >> 16, status >> 8 & 0xFF
        is_signal = not event and number != _RETURN_FROM_CALL
        thread.is_suspended = event == kernel.STOP and number != signal.SIGTRAP
        try:
            if event == kernel.SECCOMP:
                self._on_call(thread)
            elif event:
                thread = self._on_event(thread, event)
            elif is_signal:
                self._timers.on_signal(thread)
                self._waits.on_signal(thread, number)
            else:
                self._on_return(thread)
        except (OSError, OverflowError):  # it was killed, or has given an address that is not valid
            pass
        if thread.is_suspended:
            ptrace(LISTEN, thread.id, 0, 0)
            self.on_child(thread.id, status & 0xFFFF)
        elif thread.is_new and event in (kernel.STOP, kernel.EXEC) and not self._is_busy():
            thread.is_held = True
            self._newcomers.add(thread)
            return
        elif not thread.is_held:
            thread.resume(number if is_signal else 0)
        thread.is_new = False

    def _on_call(self, thread: Tracee) -> None:
        call = thread.last_call = Call(thread)
        if call.name in interruptions.WATCHED:
            thread.on_return = interruptions.hide
        # The program may have a filter of its own, which stops other calls.
        if call.name in self._handlers and (thread.process.record or call.name in EXEC_CALLS):
            self._handlers[call.name][1](call)

    def _on_return(self, thread: Tracee) -> None:
        on_return, thread.on_return = thread.on_return, None
        begun = thread.last_call
        call = thread.last_call = Call(thread)
        if on_return and begun:
            call.arguments = begun.arguments  # the result may have taken the place of the first
            on_return(call)
        if kernel.PROCESSOR.rewind:
            interruptions.hide(call)

    def _on_event(self, thread: Tracee, event: int) -> Tracee:
        thread.is_in_vfork = event == kernel.VFORK
        if event in (kernel.FORK, kernel.VFORK, kernel.CLONE):
            # It counts from now. On a busy machine its own first stop may come much later.
            child_id = kernel.event_message(thread.id)
            if child := self.threads.get(child_id) or self._add_child(thread, child_id):
                child.rank = (*thread.rank, next(self._serials))
        elif event == kernel.EXEC:
            return self._on_exec(thread)
        elif event == kernel.EXIT:
            self._on_exit(thread)
        elif thread.is_suspended:
            self._waits.on_suspend(thread)
        return thread

    def _on_exec(self, leader: Tracee) -> Tracee:
        """Whichever thread has called `exec` takes the id of the first, and the others are gone."""
        process = leader.process
        caller = self.threads.get(kernel.event_message(leader.id), leader)
        for thread in list(process.threads.values()):
            self._forget(thread)
        thread = self.threads[leader.id] = process.threads[leader.id] = Tracee(leader.id, process)
        thread.rank, thread.has_chosen_cores = caller.rank, caller.has_chosen_cores
        self._clock.catch_up()
        process.epoch = self._clock.epoch
        process.is_python = process.is_go = process.uses_io_uring = False
        process.open_memory()
        self._timers.on_exec(process)
        self.limits.on_exec(process)
        with suppress(OSError):  # then it stays on the real clock
            self.readings.on_exec(thread)
        return thread

    def _on_exit(self, thread: Tracee) -> None:
        """The thread is about to end, and its parent has not been told yet."""
        thread.is_exiting, thread.is_held, thread.on_return = True, False, None
        self._newcomers.discard(thread)
        self._waits.on_exit(thread)
        if thread.id == thread.process.pid:
            self.cores.on_exit(thread.process)
            # `make` warns if a file that its child has written is newer than its own date.
            parent = thread.process.parent
            if parent and self._clock.is_behind(parent.epoch) and parent.name.endswith("make"):
                self._give_present_date(parent)

    def _on_python(self, process: Process) -> None:
        """Its libraries in C get the date that Python has. A fork already has its parent's."""
        if not process.is_python:
            process.is_python, process.epoch = True, self._python_date
            self.readings.publish(process)

    def _on_network(self, process: Process) -> None:
        """On Python's date, TLS would refuse every newer certificate as not yet valid."""
        if process.epoch == self._python_date:
            self._give_present_date(process)

    def _give_present_date(self, process: Process) -> None:
        self._clock.catch_up()
        process.epoch = self._clock.epoch
        self.readings.publish(process)

    def _add_child(self, maker: Tracee, child_id: int) -> Tracee | None:
        if not kernel.is_traced(child_id):  # it has come and gone
            return None
        pid = maker.process.pid
        is_thread = os.access(f"/proc/{pid}/task/{child_id}", os.F_OK)
        return self._add(child_id, pid if is_thread else child_id, maker)

    def _add_unannounced(self, thread_id: int) -> Tracee | None:
        """One that stops before its maker does. Only /proc knows whose it is, and that is slow."""
        status = read_proc(f"{thread_id}/status")
        if read_field(status, "TracerPid") != str(os.getpid()):  # it has come and gone
            return None
        pid, parent_id = int(read_field(status, "Tgid")), int(read_field(status, "PPid"))
        return self._add(thread_id, pid, self.threads.get(parent_id if pid == thread_id else pid))

    def _add(self, thread_id: int, pid: int, parent: Tracee | None) -> Tracee:
        if not (process := self.processes.get(pid)):
            process = self.processes[pid] = Process(pid)
            process.epoch = parent.process.epoch if parent else self._clock.epoch
            if parent:
                process.parent, process.is_python = parent.process, parent.process.is_python
                process.has_socket_timeouts = parent.process.has_socket_timeouts
            self.readings.on_fork(process)
        thread = self.threads[thread_id] = process.threads[thread_id] = Tracee(thread_id, process)
        thread.has_chosen_cores = bool(parent and parent.has_chosen_cores)
        self.cores.on_start(thread)
        return thread

    def _remove(self, thread_id: int) -> None:
        """Linux reports the first thread of a process last."""
        if process := self.processes.pop(thread_id, None):
            for each in list(process.threads.values()):
                self._forget(each)
            self._timers.on_exit(process)
            self.readings.on_exit(process)
            process.close()
            process.parent = None
        elif thread := self.threads.get(thread_id):
            self._forget(thread)

    def _forget(self, thread: Tracee) -> None:
        del self.threads[thread.id], thread.process.threads[thread.id]
        self._waits.on_exit(thread)
        self._newcomers.discard(thread)
        thread.close()
