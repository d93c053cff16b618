"""When a person's key may go to the program: never to a terminal that would echo it unread.

A key that is kept back goes on when a reader comes, or when the echo has gone off and stays off.
The second takes a moment to be sure of. After Enter a shell has yet to turn the echo on, and a
prompt that has just turned it off may still throw early input away.
"""

import math
import re
from collections.abc import Callable

from ..process.program import Program
from ..process.pseudo_terminal import ends_line, readable

# Where the cursor is, what terminal this is, or what colour something has.
_QUESTION = re.compile(rb"\x1b\[[>?]?[056]?[cn]|\x1b\][0-9;]+\?")
# In seconds.
_EARLY_KEY_WAIT, _NEW_KEY_WAIT = 1, 0.1
"""After the echo was last on, or a line ended, a key waits so long for a reader though the echo is
off. The first is for a key that was typed before that moment."""
_ANSWER_TIME = 0.2
"""For so long, a reader may only want the terminal's answer to its question, and drop all else."""
_FIRST_LOOK, _LOOK_INTERVAL = 0.0005, 0.02


class Gate:
    """Times are in seconds from the start."""

    def __init__(self, program: Program, catch_up: Callable[[], None]) -> None:
        """`catch_up` passes on the output that has come, and so calls `note_output`."""
        self._program, self._terminal, self._catch_up = program, program.terminal, catch_up
        self._closed_since: float | None = None
        """Since when a key has been kept back."""
        self.next_look = 0.0
        self._unsure_at = self._asked_at = -math.inf

    def is_open(self, typed_at: float, now: float, is_at_prompt: bool) -> bool:
        """For the next key. If it is not, `next_look` says when to ask again.

        `is_at_prompt` if the shell has marked that it is done with its last line.
        """
        if self._closed_since is not None and now < self.next_look:
            return False
        is_early = typed_at <= self._unsure_at
        wait = _EARLY_KEY_WAIT if is_early else _NEW_KEY_WAIT * (not is_at_prompt)
        if now < self._unsure_at + wait:
            would_echo = self._terminal.echoes and now >= self._asked_at + _ANSWER_TIME
            is_open = self._wants_more(now)
        else:
            would_echo = self.would_echo_unread()
            is_open = not would_echo
        if is_open:
            self._closed_since, self._unsure_at = None, -math.inf
            return True
        if would_echo:
            self._unsure_at = now
        self._closed_since = now if self._closed_since is None else self._closed_since
        self.next_look = now + min(max(now - self._closed_since, _FIRST_LOOK), _LOOK_INTERVAL)
        return False

    def would_echo_unread(self) -> bool:
        return self._program.would_echo_unread(self._program.processes.activity)

    def note_sent(self, data: bytes, now: float) -> None:
        if ends_line(data):
            self._unsure_at = now
        if ends_line(data) or self._terminal.echoes:
            # Linux handles input a moment after the write, and until then its reader seems to wait.
            readable([self._terminal.theirs], 0)

    def note_output(self, output: bytes, now: float) -> None:
        if _QUESTION.search(output):
            self._asked_at = now

    def _wants_more(self, now: float) -> bool:
        """Whether the program has taken all that it was given, and waits for the next key."""
        program = self._program
        if self._terminal.unread() or not program.has_reader(program.processes.activity()):
            return False
        self._catch_up()  # on its prompt, which a tape has to wait for
        return now >= self._asked_at + _ANSWER_TIME
