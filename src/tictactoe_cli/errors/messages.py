"""Fits messages to their reader: how an option is named, and which text must be left out.

Both depend on the caller, not on the code that words a message, so they are kept in a context
variable. Work for another thread or process takes them along with `with_message_context`.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

_Result = TypeVar("_Result")
Redactor = Callable[[str], str]
"""Replaces the secrets in a text. It can be pickled, and changes nothing when applied again."""

# The options whose flag is not their keyword with dashes.
_IRREGULAR_FLAGS = {"--no-real-time": "--virtual-time", "--layout": "--from"}


_Context = tuple[bool, tuple[Redactor, ...]]
"""Whether the reader uses the command, and the redactors that are in force."""

_context: ContextVar[_Context] = ContextVar("message_context", default=(False, ()))
_notes: ContextVar[list[str]] = ContextVar("notes")


def option_name(keyword: str, value: object = None) -> str:
    """An option as the reader would type it. Call this when the message is made, not on import.

    ================= ================= =================
    Arguments         In the command    In Python
    ================= ================= =================
    "font"            --font            font=
    "seconds", "N"    --seconds N       seconds=N
    "theme", "light"  --theme light     theme="light"
    "per_line", True  --per-line        per_line=True
    "check", False    --no-check        check=False
    ================= ================= =================
    """
    flag = f"--{'no-' * (value is False)}{keyword.replace('_', '-')}"
    flag = _IRREGULAR_FLAGS.get(flag, flag)
    if value is None or isinstance(value, bool):
        return for_caller(command=flag, python=f"{keyword}={'' if value is None else value}")
    is_text = isinstance(value, str) and not value.isupper()  # capitals are a placeholder
    literal = f'"{value}"' if is_text else value
    return for_caller(command=f"{flag} {value}", python=f"{keyword}={literal}")


def for_caller(*, command: str, python: str) -> str:
    """One of two wordings, for advice that differs by more than the name of an option."""
    is_command, _ = _context.get()
    return command if is_command else python


@contextmanager
def in_command() -> Iterator[None]:
    """Within this, messages are for a user of the `ttt` command."""
    with _using((True, ())):
        yield


def using_redactor(redactor: Redactor) -> AbstractContextManager[None]:
    is_command, others = _context.get()
    return _using((is_command, (*others, redactor)))


def redactors() -> tuple[Redactor, ...]:
    return _context.get()[1]


def redacted(message: str) -> str:
    """`message` without the secrets that are in force. `warn` and the command's `tell` call it."""
    for redactor in redactors():
        message = redactor(message)
    return message


def add_redactor(redactor: Redactor) -> None:
    """Apply `redactor` to all messages from now until the end of the command."""
    is_command, others = _context.get()
    _context.set((is_command, (*others, redactor)))


def note(fact: str) -> None:
    """Add a fact to the summary of the files that are being made. It is less than a warning."""
    if (notes := _notes.get(None)) is not None and redacted(fact) not in notes:
        notes.append(redacted(fact))


@contextmanager
def collect_notes() -> Iterator[list[str]]:
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)


def with_message_context(function: Callable[..., _Result]) -> Callable[..., _Result]:
    """`function` for another thread or process, where it words its messages as it would here."""
    return partial(_call_in, _context.get(), function)


def _call_in(context: _Context, function: Callable[..., _Result], /, *args: Any) -> _Result:
    with _using(context):
        return function(*args)


@contextmanager
def _using(context: _Context) -> Iterator[None]:
    token = _context.set(context)
    try:
        yield
    finally:
        _context.reset(token)
