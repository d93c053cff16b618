"""The flags that say where a command writes."""

import os
import re
import sys
from collections.abc import Container, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from ...base.flags import Flag, by_name
from ...base.storage.writing import STANDARD_OUTPUT
from ...errors import OptionError
from ...sinks.registry import format_of, traits
from .groups import option_group

_PATH = click.Path(readable=False)
_output = partial(Flag, type=_PATH, multiple=True)

OUTPUTS = by_name(
    _output("--gif", "Write an animated GIF. A PATH of - is standard output."),
    _output("--svg", "Write an animated SVG."),
    _output("--cast", "Write an asciicast, the format of asciinema."),
    _output("--png", "Write a still picture."),
    _output("--frames", "Write a .frames file: all frames as text, for tests."),
    _output(
        "-o --output",
        "Write the format that the suffix names (see `ttt formats`). For several files, repeat "
        "the option or write a.gif,b.mp4.",
    ),
)
VERIFY = click.option(
    "--verify",
    is_flag=True,
    help="Write no output. Fail, and say what differs, if a file is missing or out of date.",
)
REPORT = click.option(
    "--report",
    metavar="FILE.html",
    type=click.Path(readable=False, path_type=Path),
    help="With --verify, write a web page that shows the differences.",
)
BATCH = by_name(
    Flag(
        "--out-dir DIR", "Render every game into DIR, with a gallery in DIR/index.html.", type=_PATH
    ),
    Flag(
        "--format LIST",
        "The formats for each game, such as gif,svg. [default: gif]",
        name="formats",
        multiple=True,
    ),
    Flag(
        "-j --jobs N", "Use N processes. [default: one for each core]", type=click.IntRange(1, 256)
    ),
    Flag("--scheduler ADDRESS", "Render on the Dask cluster at this address."),
)


class BatchOptions(NamedTuple):
    folder: Path
    formats: list[str]
    jobs: int | None
    scheduler: str | None


def check_unclaimed(path: str, real_paths: Container[str]) -> None:
    if os.path.realpath(path) in real_paths:
        raise OptionError(f"{path} is named as an output twice; give each its own path")


def _split_at_commas(paths: str) -> list[str]:
    """As in vhs, a.gif,b.mp4 is two files. A comma that follows no suffix is part of a name."""
    if "," not in paths:
        return [paths]
    return re.sub(r"(\.[A-Za-z]\w*), *(?=.*\.\w+$)", "\\1\0", paths).split("\0")


def _outputs(output: Sequence[str] = (), **flagged: Sequence[str]) -> dict[Path, str]:
    """The format of each path."""
    output = [path for paths in output for path in _split_at_commas(paths)]
    if "-" in output:
        raise OptionError("- has no suffix to name its format; use --gif -, --svg - or the like")
    wanted = [(path, format) for format, paths in flagged.items() for path in paths]
    wanted += [(path, format_of(Path(path))) for path in output]
    real_paths: set[str] = set()
    for path, format in wanted:
        if not path or path.endswith(("/", os.sep)):
            raise OptionError(f"{path!r} names no file; for a folder use --out-dir")
        check_unclaimed(path, real_paths)
        if Path(path) == STANDARD_OUTPUT and traits(format).binary and sys.stdout.isatty():
            raise OptionError(
                f"a {format} is binary, not for a terminal; redirect it, or name a file"
            )
        real_paths.add(os.path.realpath(path))
    return {Path(path): format for path, format in wanted}


def _batch(
    formats: Sequence[str] = (),
    out_dir: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> BatchOptions | None:
    if not out_dir:
        if formats or jobs or scheduler:
            raise OptionError("--format, --jobs and --scheduler are for a batch; add --out-dir DIR")
        return None
    if jobs and scheduler:
        raise OptionError("--jobs is for this machine and --scheduler for a cluster; choose one")
    return BatchOptions(Path(out_dir), ",".join(formats or ["gif"]).split(","), jobs, scheduler)


with_outputs = option_group("outputs", _outputs, OUTPUTS)
with_batch = option_group("batch", _batch, BATCH)
