"""Which log and which timing file of `script` belong together."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..base.storage.file_kinds import (
    SCRIPT_LOG,
    SCRIPT_TIMING,
    FileKind,
    kind_by_content,
    unpacked_name,
)
from ..base.storage.reading import InputFile, open_input
from ..errors import FrameError
from ..errors.wording import listed
from .script_timing import headers_in

_PEEK = 2**14
_STREAMS = "OUTPUT_LOG", "INPUT_LOG"


def log_names(timing: InputFile) -> dict[str, str]:
    """The names that `timing` states for "OUTPUT_LOG" and "INPUT_LOG", without their folders.

    So a timing file from somebody else cannot have a file in another folder drawn.
    """
    headers = headers_in(timing)
    return {key: Path(step.value).name for key, step in headers.items() if key in _STREAMS}


def is_log_of(timing: InputFile, log: Path, stream: str = "OUTPUT_LOG") -> bool:
    """Whether `timing` names it, or has only one log and differs from it only in the suffix."""
    name, names = unpacked_name(log), log_names(timing)
    is_alike = unpacked_name(timing.path).stem in (name.stem, name.name)
    has_one_log = stream == "OUTPUT_LOG" and len({*names.values()}) < 2
    return name.name == names.get(stream) or (has_one_log and is_alike)


def is_input_log_of(timing: InputFile, log: Path) -> bool:
    """Whether it has only what was typed, and another log has the output."""
    names = log_names(timing)
    name = unpacked_name(log).name
    return names.get("INPUT_LOG") == name != names.get("OUTPUT_LOG", name)


def find_log(timing: InputFile, stream: str = "OUTPUT_LOG") -> Path | None:
    logs = _beside(timing.path, SCRIPT_LOG)
    return _only([log for log in logs if is_log_of(timing, log, stream)], timing.path)


def find_timing(log: Path) -> Path | None:
    found = []
    for path in _beside(log, SCRIPT_TIMING):
        with suppress(OSError), open_input(path) as timing:
            if is_log_of(timing, log) or is_log_of(timing, log, "INPUT_LOG"):
                found.append(path)
    return _only(found, log)


def _beside(path: Path, kind: FileKind) -> Iterator[Path]:
    """The files of that kind in its folder. Compressed ones are not unpacked to look."""
    with suppress(OSError):
        for other in sorted(path.parent.iterdir()) if str(path) != "-" else ():
            with suppress(OSError):
                if other.is_file() and kind_by_content(_head(other)) is kind:
                    yield other


def _head(path: Path) -> str:
    with path.open("rb") as file:
        return file.read(_PEEK).decode("utf-8-sig", "replace")


def _only(found: list[Path], of: Path) -> Path | None:
    if len(found) > 1:
        names = listed([path.name for path in found])
        raise FrameError(f"{of}: {names} may each belong to it; name the right one too")
    return found[0] if found else None
