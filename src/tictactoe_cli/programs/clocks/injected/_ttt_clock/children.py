"""Waiting for child processes, and putting those that are Python on the same clock."""

import os
import select
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from .patching import Function, replaces, when_imported
from .scheduler import scheduler
from .signals import hand_alarm_to_system

# Asking about a child costs a round of the whole program, so a loop of it must soon move the clock.
_POLL_WEIGHT = 50


def install() -> None:
    @replaces(os, "waitpid", "waitid")
    def _(real: Function, *arguments: int) -> Any:
        *which, options = arguments
        if options & os.WNOHANG:
            return real(*arguments)

        def ended() -> Any:
            found = real(*which, options | os.WNOHANG)
            return found and found[0] and found

        return scheduler.wait(ended)

    @when_imported("subprocess")
    def _(subprocess: Any) -> None:
        real_poll = subprocess.Popen.poll
        replaces(subprocess.Popen, "poll")(_poll_when_settled)

        @replaces(subprocess.Popen, "wait")
        def _(real: Function, self: Any, timeout: float | None = None) -> Any:
            if timeout is not None and timeout <= 0:
                self.poll()
            if not scheduler.wait(lambda: real_poll(self) is not None, timeout):
                raise subprocess.TimeoutExpired(self.args, timeout)
            return self.returncode

        @replaces(subprocess.Popen, "send_signal")
        def _(real: Function, self: Any, sig: int) -> None:
            if real_poll(self) is None:
                with suppress(ProcessLookupError):
                    os.kill(self.pid, sig)

    @when_imported("multiprocessing.process")
    def _(process: Any) -> None:
        replaces(process.BaseProcess, "is_alive")(_poll_when_settled)

    @when_imported("multiprocessing.connection")
    def _(connection: Any) -> None:
        # Its own asks again and again until the time is past the deadline, not merely at it.
        @replaces(connection, "wait")
        def _(real: Function, object_list: Any, timeout: float | None = None) -> Any:
            return select.select(object_list, [], [], timeout and max(timeout, 0))[0]


def _poll_when_settled(real: Function, self: Any) -> Any:
    """A child that is still at work might or might not have ended, from run to run."""
    if getattr(self, "returncode", None) is None:
        scheduler.note_poll(_POLL_WEIGHT)
        scheduler.let_others_settle()
    return real(self)


def pass_on(variables: dict[str, str], injected_folder: str) -> None:
    """Give children the clock's variables, without showing them in `os.environ`."""

    def with_clock(env: Mapping[Any, Any]) -> dict[str, str]:
        given = {os.fsdecode(name): os.fsdecode(value) for name, value in env.items()}
        paths = filter(None, [injected_folder, given.get("PYTHONPATH")])
        return {**variables, **given, "PYTHONPATH": os.pathsep.join(paths)}

    inherited = with_clock(os.environ)
    for name in [*variables, "PYTHONPATH"]:
        os.putenv(name, inherited[name])

    def start(at: int, real: Function, *arguments: Any, **keywords: Any) -> Any:
        if len(arguments) > at and arguments[at] is not None:
            arguments = (*arguments[:at], with_clock(arguments[at]), *arguments[at + 1 :])
        elif keywords.get("env") is not None:
            keywords["env"] = with_clock(keywords["env"])
        if prepare := keywords.get("preexec_fn"):
            keywords["preexec_fn"] = lambda: (prepare(), hand_alarm_to_system())  # type: ignore[func-returns-value]
        return real(*arguments, **keywords)

    @replaces(os, "execv", "execve")
    def _(real: Function, *arguments: Any, **keywords: Any) -> None:
        hand_alarm_to_system()
        real(*arguments, **keywords)

    replaces(os, "execve", "posix_spawn", "posix_spawnp")(partial(start, 2))
    when_imported("subprocess")(lambda it: replaces(it.Popen, "__init__")(partial(start, 11)))
