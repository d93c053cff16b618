"""The files of a tape: its animations, its transcript and its screenshots."""

import os
from collections import deque
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..errors import OptionError
from ..frames.frame import Frame
from ..sinks.export import Encoded, check_formats, encode, encode_each
from ..sinks.registry import find_sink, traits
from ..storage.spool import Spool
from ..storage.writing import check_writable
from ..timeline.timing import Timing
from .plan import TRANSCRIPT, Plan, noting
from .run import TapeRun

_RULE = "─" * 80


def check_files(plan: Plan, writers: dict[str, Path]) -> None:
    """Add a fault for each file that cannot be made. `writers` notes the tape of each real path."""
    inputs = [plan.tape.path, *plan.tape.sources, *plan.options.files]
    files = plan.outputs | plan.screenshots
    for path, format in files.items():
        with noting(plan.faults, plan.places[path]):
            writer = writers.setdefault(os.path.realpath(path), plan.tape.path)
            if writer != plan.tape.path:
                raise OptionError(f"{path} is written by {writer} too")
            if path in plan.screenshots and not traits(format).still:
                raise OptionError("a Screenshot is a png, svg or txt")
            if format != TRANSCRIPT:
                find_sink(format)
            check_writable(path, inputs)
    with noting(plan.faults, plan.tape.place_of()):
        check_formats(set(files.values()) - {TRANSCRIPT}, plan.options)


def make_files(plan: Plan, run: TapeRun) -> dict[Path, Encoded]:
    """Run the tape to its end, and give its files, which are not yet in their places."""
    with closing(run):
        made = encode_each(run, set(plan.outputs.values()) - {TRANSCRIPT}, plan.options)
        deque(run, maxlen=0)  # a still or a clip leaves frames over
    untimed = Timing(mask=plan.options.timing.mask)
    if TRANSCRIPT in plan.outputs.values():
        made[TRANSCRIPT] = _transcript(run.log.screens, untimed)
    files = {path: made[format] for path, format in plan.outputs.items()}
    still = replace(plan.options, timing=untimed, at="end")
    for path, frame in run.log.screenshots.items():
        files[path] = encode([frame], plan.screenshots[path], still)
    return files


def _transcript(screens: Iterable[Frame], timing: Timing) -> Encoded:
    content = Spool()
    for screen in screens:
        [masked] = timing.apply([screen])
        lines = [*map(str.rstrip, masked.text.split("\n")), _RULE, ""]
        content.write("\n".join(lines).encode())
    return Encoded(content, None)
