"""Writes the outputs of a command, or verifies them, and reports each in a line."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..errors import ExportError
from ..frames.frame import Frame
from ..sinks.export import Encoded, encode_each
from ..sinks.options import ExportOptions
from ..storage.writing import write_files
from ..wording import file_size
from .messages import tell


def write_footage(
    frames: Iterable[Frame],
    outputs: dict[Path, str],
    options: ExportOptions,
    quiet: bool,
    facts: Sequence[str] = (),
    verify: bool = False,
) -> None:
    """`facts` end each line. They are read after the last frame."""
    made = encode_each(frames, outputs.values(), options)
    lines = deliver({path: made[format] for path, format in outputs.items()}, facts, verify)
    for line in () if quiet else lines:
        tell(line)


def deliver(files: Mapping[Path, Encoded], facts: Sequence[str], verify: bool) -> list[str]:
    """Write all of the files or none, and give a line about each. To `verify` writes nothing."""
    if not verify:
        write_files({path: file.content.pieces() for path, file in files.items()})
    elif stale := [path for path, file in files.items() if not file.matches(path)]:
        causes = [f"{path} {'would differ' if path.exists() else 'is missing'}" for path in stale]
        advice = "run this without --verify to write anew"
        if "real clock" in facts and any(map(Path.exists, stale)):
            advice += ", and with --virtual-time if no two runs are alike"
        raise ExportError(f"{', '.join(causes)}; {advice}")
    lines = []
    for path, (content, length_ms) in files.items():
        length = "still" if length_ms is None else f"{length_ms / 1000:.1f} s"
        state = "up to date" if verify else file_size(content.size)
        lines.append(f"{path}: {', '.join([state, length, *facts])}")
    return lines
