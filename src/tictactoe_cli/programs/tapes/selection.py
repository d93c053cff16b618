"""From the files that the user names to the tapes that are run."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...errors import OptionError
from .options import Looks, TapeOptions
from .plan import Plan, plan_tape
from .tape import Tape


def each_once(files: Iterable[str]) -> list[str]:
    """A link counts as a file of its own, since the paths in a page are relative to the link."""
    first: dict[tuple[str, str], str] = {}
    for file in files:
        first.setdefault((os.path.realpath(Path(file).parent), Path(file).name), file)
    return [*first.values()]


def plan_tapes(
    tapes: list[Tape], running: TapeOptions, looks: Looks, outputs: Mapping[Path, str]
) -> list[Plan]:
    """A tape that only sets things is there for `Source`, and is passed over beside others."""
    tapes = [tape for tape in tapes if not tape.only_sets_things] or tapes
    if outputs and len(tapes) > 1:
        raise OptionError("every tape would write the same files; name one tape, or no outputs")
    return [plan_tape(tape, running, looks, outputs) for tape in tapes]


def no_tape_in(pages: list[str]) -> OptionError:
    where = f"{pages[0]} has no" if len(pages) == 1 else f"none of the {len(pages)} pages has a"
    return OptionError(f"{where} tape. That is a comment <!-- tape … --> outside of code blocks")
