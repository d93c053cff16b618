"""The errors that users may catch. A message says where, what and how to mend it."""

from collections.abc import Collection, Iterable


class TttError(Exception):
    """The base of every error that this package raises on purpose."""


class OptionError(TttError, ValueError):
    """An option is out of range, or names something unknown."""

    @classmethod
    def unknown(cls, kind: str, name: object, known: Iterable[str]) -> "OptionError":
        return cls(f"unknown {kind} {name!r}; choose from {', '.join(known) or '(there are none)'}")


class RecordError(TttError, ValueError):
    """A game record cannot be read, or holds an illegal move."""


class FrameError(TttError, ValueError):
    """A frame, a stream of frames or a file of frames is not valid."""


class ExportError(TttError):
    """An output cannot be written, or a theme or font that it needs cannot be read."""

    @classmethod
    def missing_extra(cls, feature: str, extra: str, package: str) -> "ExportError":
        return cls(
            f'{feature} needs an extra: pip install ".[{extra}]" in the checkout, '
            f"or pip install {package}"
        )


class PluginError(TttError):
    """A sink or ending from another package is broken."""


class MissingGlyphWarning(UserWarning):
    """No font has some character, so a box stands in its place."""


def cause_of(error: Exception) -> str:
    """Any error in words for a message."""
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
        raise OptionError.unknown("keyword", unknown[0], known)
