"""The errors that users may catch. A message says where, what and how to mend it.

An error's class is its kind, so no code needs to read its text.
"""

import os
import sys
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from .messages import Redactor, redacted, using_redactor


class TttError(Exception):
    """The base of every error that this package raises on purpose."""

    def __init__(self, *args: object, option: str | None = None) -> None:
        super().__init__(*args)
        self.option = option
        """The keyword of the option that is wrong, or that would mend the error, if any."""


class OptionError(TttError, ValueError):
    """An option is out of range, or names something unknown."""

    @classmethod
    def unknown(
        cls, kind: str, name: object, known: Iterable[str], option: str | None = None
    ) -> "OptionError":
        choices = ", ".join(known) or "(there are none)"
        return cls(f"unknown {kind} {name!r}; choose from {choices}", option=option)


class RecordError(TttError, ValueError):
    """A game record cannot be read, or holds an illegal move."""


class FrameError(TttError, ValueError):
    """A frame, a stream of frames or a file of frames is not valid."""


class ExportError(TttError):
    """An output cannot be written, or a theme or font that it needs cannot be read."""

    @classmethod
    def missing_extra(cls, feature: str, extra: str, package: str) -> "ExportError":
        return cls(
            f"{feature} needs the extra `{extra}`. To add it, run: {install_command(package)}"
        )


class StaleError(ExportError):
    """Files that were verified are missing or out of date."""

    def __init__(self, message: str, paths: Sequence[Path], cases: Sequence[str] = ()) -> None:
        super().__init__(message, paths)
        self.message, self.paths = message, list(paths)
        self.cases = list(cases)
        """The entry of each in an HTML report. They are masked already."""

    def __str__(self) -> str:
        return self.message


class PluginError(TttError):
    """A sink or ending from another package is broken."""


class CaptureError(TttError):
    """A program cannot be captured, failed, or never showed what was waited for."""

    frames: Sequence[Any] = ()
    """The frames that the program showed before, where a test's report needs them."""
    earlier_ms: Sequence[int] = ()
    """The duration of each frame before those, if they are only the last ones."""

    def __init__(self, cause: str, screen: str = "", *, option: str | None = None) -> None:
        super().__init__(cause, screen, option=option)
        self.cause, self.screen = cause, screen

    def __str__(self) -> str:
        return f"{self.cause}\nIts last screen:\n{self.screen}" if self.screen else self.cause


class MissingGlyphWarning(UserWarning):
    """No font has some character, so a box stands in its place."""


# Not `warnings.catch_warnings`, which threads cannot share.
_collected: ContextVar[list[Warning]] = ContextVar("collected_warnings")


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    message = redacted(message)
    if (collected := _collected.get(None)) is None:
        warnings.warn(message, category, stacklevel=2)
    else:
        collected.append(category(message))


@contextmanager
def collect_warnings() -> Iterator[list[Warning]]:
    """Collect what this thread passes to `warn`, so that a worker can return it to its caller."""
    collected: list[Warning] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


@contextmanager
def redacting(redactor: Redactor) -> Iterator[None]:
    """Apply `redactor` to each message within this, and to each of our errors that leaves it."""
    try:
        with using_redactor(redactor):
            yield
    except TttError as error:
        chain: list[BaseException] = []
        cause: BaseException | None = error
        while cause and cause not in chain:  # a traceback prints them all
            chain.append(cause)
            cause.args = _redacted_value(cause.args, redactor)
            for name in vars(cause).keys() - {"option", "frames", "cases", "paths"}:
                setattr(cause, name, _redacted_value(getattr(cause, name), redactor))
            cause = cause.__cause__ or cause.__context__
        raise


def _redacted_value(value: Any, redactor: Redactor) -> Any:
    if isinstance(value, tuple | list):
        items = [_redacted_value(item, redactor) for item in value]
        return getattr(value, "_make", type(value))(items)
    if isinstance(value, str | os.PathLike) and (text := redactor(str(value))) != str(value):
        return text
    return value


def install_command(package: str) -> str:
    """The command that installs `package` beside us. pipx and uv leave no pip there."""
    import shlex
    from importlib.util import find_spec

    if Path(sys.prefix, "pipx_metadata.json").exists():
        return shlex.join(["pipx", "inject", Path(sys.prefix).name, package])
    if find_spec("pip"):
        return shlex.join([sys.executable, "-m", "pip", "install", package])
    return shlex.join(["uv", "pip", "install", "--python", sys.executable, package])


def cause_of(error: Exception) -> str:
    """The text of any error, for a message to the user."""
    match error:
        case TttError():
            return str(error)
        case MemoryError():
            return "there is not enough memory"
        case OSError(strerror=str(cause), filename=file):
            return f"{file}: {cause}" if file else cause
    return f"{type(error).__name__}: {error}"


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(set(given).difference(known)):
        raise OptionError.unknown("keyword", unknown[0], known, option=unknown[0])


def check_range(name: str, value: float, low: float, high: float) -> None:
    if not isinstance(value, int | float) or not low <= value <= high:  # NaN fails this too
        cause = f"{name} is from {low:g} to {high:g}, not {value!r}"
        raise OptionError(cause, option=name.replace(" ", "_"))
