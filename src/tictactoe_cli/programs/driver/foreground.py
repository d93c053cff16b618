"""Who has the terminal where the program is a shell: the shell itself, or one of its jobs."""

from ..process.thread_activity import Activity
from .driver import Driver


def shell_waits_for_keys(driver: Driver) -> bool:
    """It has the terminal, has read all keys, and has drawn what it has to."""
    program, terminal = driver.program, driver.terminal
    if terminal.unread():
        return False
    activity = driver.activity()
    if terminal.reads_lines and not program.has_reader(activity):
        return False
    if Activity.RUNNING in activity:  # which may be a job in the background
        busy = {thread.pid for thread in driver.clock.snapshot() if thread.is_running}
        if not busy or program.pid in busy or program.has_news:
            return False
    return not job_is_in_front(driver)


def job_is_in_front(driver: Driver) -> bool:
    return driver.terminal.foreground_group not in (driver.pid, None)


def has_jobs(driver: Driver) -> bool:
    return bool(set(driver.program.processes.pids()) - {driver.pid})


def may_wait_for_keys(driver: Driver) -> bool:
    """Whoever has the terminal has read all keys, and may be waiting for more."""
    if driver.terminal.unread():
        return False
    return not driver.terminal.reads_lines or driver.program.has_reader(driver.activity())
