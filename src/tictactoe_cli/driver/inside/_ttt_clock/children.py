"""Child processes run on the real clock. To the program they are work, which takes no time."""

import os
import select
from contextlib import suppress
from typing import Any

from .patching import Function, replaces, when_imported
from .scheduler import WORLD, scheduler


def install() -> None:
    @replaces(os, "waitpid", "waitid")
    def _(real: Function, *arguments: int) -> Any:
        *which, options = arguments
        if options & os.WNOHANG:
            return real(*arguments)

        def ended() -> Any:
            found = real(*which, options | os.WNOHANG)
            return found and found[0] and found

        return scheduler.wait(ended, needs=frozenset([WORLD]))

    @replaces(os, "execv", "execve")
    def _(real: Function, *arguments: Any, **keywords: Any) -> None:
        scheduler.leave()
        real(*arguments, **keywords)

    @when_imported("subprocess")
    def _(subprocess: Any) -> None:
        really_poll = subprocess.Popen.poll

        # How often a program had to ask would differ from run to run, so the answer is "ended".
        @replaces(subprocess.Popen, "poll", "wait")
        def _(real: Function, self: Any, timeout: float | None = None) -> Any:
            scheduler.wait(lambda: really_poll(self) is not None, timeout, frozenset([WORLD]))
            return self.returncode

        @replaces(subprocess.Popen, "send_signal")
        def _(real: Function, self: Any, sig: int) -> None:
            if really_poll(self) is None:
                with suppress(ProcessLookupError):
                    os.kill(self.pid, sig)

    @when_imported("multiprocessing.connection")
    def _(connection: Any) -> None:
        # Its own asks again and again until the time is past the deadline, not merely at it.
        @replaces(connection, "wait")
        def _(real: Function, object_list: Any, timeout: float | None = None) -> Any:
            return select.select(object_list, [], [], timeout and max(timeout, 0))[0]
