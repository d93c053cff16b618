"""Moves the clock that stamps files before each jump at which the program may have written one.

On a kernel that makes us wait for that clock, an animation would otherwise wait at each frame. So
there we watch who can write: a file is written only by one who opens it for that, or has it open.
"""

import os
import stat
from contextlib import suppress

from ...process.file_clock import FileClock
from ...process.proc import file_name
from .kernel import ALWAYS, if_any_bit
from .tracees import Call, Handlers, Process

_WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_WRITING_CALLS = "creat", "openat2", "truncate", "utimensat", "utimes", "utime", "futimesat"


class FileStamps:
    def __init__(self, own_folder: str, processes: dict[int, Process]) -> None:
        self._own_folder, self._processes = os.path.realpath(own_folder), processes
        self._clock = FileClock(own_folder)
        self._is_watching = not self._clock.is_exact()
        self._may_have_written = True

    def handlers(self) -> Handlers:
        opens = {"open": if_any_bit(1, _WRITES), "openat": if_any_bit(2, _WRITES)}
        watched = opens | dict.fromkeys(_WRITING_CALLS, ALWAYS) if self._is_watching else {}
        return {name: (condition, self._note_writing) for name, condition in watched.items()}

    def before_jump(self, now: int) -> None:
        """`now` is in microseconds."""
        if self._may_have_written and self._clock.move(now) and self._is_watching:
            self._may_have_written = any(map(self._can_write, self._processes))

    def _note_writing(self, call: Call) -> None:
        self._may_have_written = True

    def _can_write(self, pid: int) -> bool:
        """Whether it has a file open for writing. If /proc does not tell, we assume so."""
        with suppress(OSError):
            return any(
                file.stat(follow_symlinks=False).st_mode & stat.S_IWUSR
                and file.is_file()
                and not file_name(pid, int(file.name)).startswith(self._own_folder)
                for file in list(os.scandir(f"/proc/{pid}/fd"))
            )
        return True
