"""What a person did, in the terms of a tape. Times are in seconds."""

from typing import NamedTuple


class Type(NamedTuple):
    text: str
    is_shown: bool = True
    """False for keys that are commands, such as `j` in a pager."""


class Press(NamedTuple):
    name: str


class Send(NamedTuple):
    """A sequence that no key of a tape stands for."""

    sequence: str
    replaces_click: bool = False


class Password(NamedTuple):
    number: int
    """From 0. The same password has the same number."""
    is_polled: bool = False
    """Whether nothing read it before its Enter."""


class Resize(NamedTuple):
    columns: int
    rows: int


class Pause(NamedTuple):
    seconds: float


class WaitForPrompt(NamedTuple):
    took: float
    missing: str | None = None
    """The command, if the shell could not find it. Empty if the shell did not name it."""


class WaitForText(NamedTuple):
    took: float
    text: str
    is_prompt: bool = False
    """Whether it is all that stands before the cursor."""


class NewCommand(NamedTuple):
    """The person begins to type at the shell's prompt."""


Wait = WaitForPrompt | WaitForText
Action = Type | Press | Send | Password | Resize | Pause | Wait | NewCommand
