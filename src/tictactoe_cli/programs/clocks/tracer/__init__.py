"""Puts programs in any language on the virtual clock, by watching their system calls.

Theory of operation. A program can learn the time, or wait for it, only by asking Linux. So the
supervisor attaches to the program and to all that it starts, as a debugger does (ptrace), and a
filter (seccomp) stops a thread at each system call that has to do with time. All other calls run
untouched. We keep a clock of our own, and answer by it:

- Reading a clock (readings.py). Programs do not ask the kernel for this, but call a small library
  that it puts into each process, the vDSO. We make that library give our time.
- A sleep, or a wait with a timeout (waits.py). We take the timeout away, and note the deadline.
  When our clock gets there, we interrupt the call, and make it return as if it had timed out.
  Other signals must end it only as they would without us (interruptions.py).
- An alarm or a timer (timers.py). The kernel never hears of it. We send its signal ourselves.

The clock moves only while the program is at rest: every thread of every process sleeps (rest.py).
It then jumps to the earliest deadline, wakes that one thread, and stands still until all sleep
again. So work takes no time, and things happen in the same order however busy the machine is.
Threads that wake each other could still race, so they all share one core (cores.py), and new
ones start one at a time.

A timer that stayed on the real clock would be overtaken by each jump, and the program would take a
wrong branch. So before a jump we look at what each thread waits for. If that may end at a time
that we do not know, we name it to the driver, which then moves the clock at real speed. It does so
too once the program has connected to something outside itself (connections.py).

The driver decides how far the clock may go, and service.py has its requests. stops.py takes each
stop of a thread to the module that handles it, and process/processor.py has all that depends on
the processor.

The supervisor loads this folder at the start of every capture. So it imports nothing else of ours
but file_clock.py, proc.py and processor.py of process/, and no standard module that is slow to
load, as `typing` and `re` are.
"""
