"""`render_tape`: a tape to its files, which are its outputs, its screenshots and its golden."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Unpack

from ...base.storage.spool import Spool
from ...errors import OptionError, check_keywords
from ...errors.messages import option_name, redacted
from ...frames.frame import Frame
from ...sinks.encoding import Encoded, encode_each
from ...sinks.export import ExportedFile, write_or_verify
from ...sinks.options import ExportOptions, StrPath
from ...sinks.registry import format_of, traits
from ...sinks.request import ExportRequest
from ...timeline.masks import masking
from ...timeline.timing import Timing
from ..script.words import Fault
from .options import RenderKeywords, TapeOptions, looks_of
from .plan import TRANSCRIPT, Plan, check_programs, noting, plan_tape, raise_faults
from .reader import read_tape
from .run import TapeRun

_RULE = "─" * 80


def render_tape(
    path: StrPath,
    *outputs: StrPath,
    verify: bool = False,
    report: StrPath | None = None,
    **keywords: Unpack[RenderKeywords],
) -> list[ExportedFile]:
    """Run a vhs tape, and write its `Output`s and `Screenshot`s, as `ttt tape` does.

    `outputs` take the place of the tape's own. The keywords are those of `run_tape` and `export`,
    and they overrule the tape. `golden` also writes its screens as NAME.frames beside the tape,
    and leaves alone each file that is up to date, unless `force` is given. With
    `verify` nothing is written, and a `StaleError` says what differs.
    """
    check_keywords(keywords, RenderKeywords.__annotations__)
    given: dict[str, Any] = dict(keywords)
    names = [field.name for field in fields(TapeOptions) if field.name in given]
    running = TapeOptions(**{name: given.pop(name) for name in names})
    tape = read_tape(path, Path(running.cwd or ""), running.to_line)
    named = {Path(output): format_of(Path(output)) for output in outputs}
    plan = plan_tape(tape, running, looks_of(**given), named)
    check_plans([plan], verify=verify, report=None if report is None else Path(report))
    raise_faults(plan)
    return render_plan(plan)


def check_plans(
    plans: list[Plan],
    *,
    verify: bool,
    report: Path | None = None,
    other_inputs: Iterable[Path] = (),
) -> None:
    """Add a fault for each program that is missing, and each file that cannot be made."""
    inputs = [*other_inputs, *(path for plan in plans for path in plan.inputs)]
    writers: dict[str, Path] = {}
    for plan in plans:
        check_programs(plan)
        if verify and plan.running.force:
            cause = (
                f"{option_name('verify', True)} writes nothing; leave out {option_name('force')}"
            )
            raise OptionError(cause, option="force")
        if verify and not plan.files:
            plan.faults.append(Fault(plan.tape.place_of(), "there is no file to verify"))
        for path, format in plan.files.items():
            writer = writers.setdefault(os.path.realpath(path), plan.tape.path)
            if writer != plan.tape.path:
                plan.faults.append(Fault(plan.places[path], f"{path} is written by {writer} too"))
            elif path in plan.screenshots and not traits(format).still:
                plan.faults.append(Fault(plan.places[path], "a Screenshot is a png, svg or txt"))
        plan.request = _request(plan, inputs, verify, report)


def _request(plan: Plan, inputs: list[Path], verify: bool, report: Path | None) -> ExportRequest:
    def noted(path: Path | None) -> AbstractContextManager[None]:
        return noting(plan.faults, plan.places[path] if path else plan.tape.place_of())

    # The options have no say in the transcript or the golden.
    made = {} if verify and plan.golden else plan.outputs | plan.screenshots
    pictures = {path: format for path, format in made.items() if format != TRANSCRIPT}
    options = plan.options if made else ExportOptions()
    outputs = {path: pictures.get(path) for path in plan.files}
    return ExportRequest(outputs, options, inputs, verify, report, around_check=noted)


def render_plan(plan: Plan, on_command: Callable[[], None] = lambda: None) -> list[ExportedFile]:
    """`render_tape`, once the tape is read and checked. The command enters here."""
    with masking(plan.masks):
        golden = None
        if plan.golden:
            from .golden import TapeGolden

            golden = TapeGolden(plan.golden, plan)
        with ExitStack() as stack:
            on_step = None
            if plan.running.live:
                from .live_view import live_view

                on_step = stack.enter_context(live_view(plan.masks))
            run = TapeRun(plan, on_command, on_step, golden.screens if golden else None)
            stack.callback(run.close)
            run.launch()  # the shell starts while the sinks are imported
            if plan.request.verify:
                from ...testing.html_report import MAX_FRAMES_SHOWN

                run.keep_for_errors(MAX_FRAMES_SHOWN)
            is_only_checked = golden and plan.request.verify
            formats = set() if is_only_checked else set(plan.outputs.values()) - {TRANSCRIPT}
            made = encode_each(run, formats, plan.options.without_masks())  # the run applies them
            deque(run, maxlen=0)  # a still or a clip leaves frames over
        run.screens.mask(plan.masks)
        if not golden:
            written = write_or_verify(_all_files(plan, run, made), plan.request)
        elif plan.request.verify:
            written = golden.verify(run.screens)
        else:
            written = golden.write(run.screens, _all_files(plan, run, made))
        summary = tuple(map(redacted, run.summary))
        return [file._replace(notes=summary + file.notes) for file in written]


def _all_files(plan: Plan, run: TapeRun, made: dict[str, Encoded]) -> dict[Path, Encoded]:
    if TRANSCRIPT in plan.outputs.values():
        made[TRANSCRIPT] = _transcript(run.screens.transcript())
    files = {path: made[format] for path, format in plan.outputs.items()}
    still = replace(plan.options, timing=Timing(), at="end")
    screenshots = {plan.tape.cwd / name: frame for name, frame in run.screens.screenshots()}
    for path, format in plan.screenshots.items():
        files[path] = encode_each([screenshots[path]], [format], still)[format]
    return files


def _transcript(screens: Iterable[Frame]) -> Encoded:
    content, screen = Spool(), None
    for screen in screens:
        content.write("\n".join([*screen.lines, _RULE, ""]).encode())
    return Encoded(content, None, last_frame=screen)
