"""`render_tape`: a tape to its files, which are its outputs, its screenshots and its golden."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import fields, replace
from itertools import chain
from pathlib import Path
from typing import Any, Unpack

from ...base.storage.spool import Spool
from ...errors import StaleError, check_keywords, warn
from ...errors.messages import redacted
from ...errors.wording import listed
from ...frames.frame import Frame
from ...frames.replayable import replayable
from ...picture.theme import Theme, lightness
from ...sinks.encoding import Encoded, encode_each
from ...sinks.export import ExportedFile, write_or_verify
from ...sinks.options import StrPath
from ...sinks.registry import format_of
from ...timeline.animation import Animation
from ...timeline.masks import masking
from ...timeline.timing import Timing
from .checks import check_plans, find_clashes
from .idle import shortened_waits
from .looks import FileOptions
from .options import RenderKeywords, TapeOptions, looks_of
from .plan import TRANSCRIPT, Plan, raise_faults
from .reader import read_tapes
from .run import TapeRun
from .selection import no_tape_in, plan_tapes

_RULE = "─" * 80


def render_tape(
    path: StrPath,
    *outputs: StrPath,
    verify: bool = False,
    report: StrPath | None = None,
    **keywords: Unpack[RenderKeywords],
) -> list[ExportedFile]:
    """Run a vhs tape, and write its `Output`s and `Screenshot`s, as `ttt tape` does.

    `path` may also be a Markdown page, whose tapes stand in comments that open with `<!-- tape`.

    `outputs` take the place of the tape's own. The keywords are those of `run_tape` and `export`,
    and they overrule the tape. `golden` also writes its screens as NAME.frames beside the tape,
    and leaves alone each file that is up to date, unless `force` is given. With
    `verify` nothing is written, and a `StaleError` says what differs.
    """
    check_keywords(keywords, RenderKeywords.__annotations__)
    given: dict[str, Any] = dict(keywords)
    names = [field.name for field in fields(TapeOptions) if field.name in given]
    running = TapeOptions(**{name: given.pop(name) for name in names})
    if not (tapes := read_tapes(path, running.cwd, running.to_line)):
        raise no_tape_in([os.fspath(path)])
    named = {Path(output): format_of(Path(output)) for output in outputs}
    plans = plan_tapes(tapes, running, looks_of(**given), named)
    page = None if report is None else Path(report)
    find_clashes(plans)
    check_plans(plans, verify=verify, report=page)
    for plan in plans:
        raise_faults(plan)
    return _render_all(plans, page)


def _render_all(plans: list[Plan], report: Path | None) -> list[ExportedFile]:
    """One error and one report tell of all files that are out of date."""
    files, stale = list[ExportedFile](), list[StaleError]()
    for plan in plans:
        try:
            files += render_plan(plan)
        except StaleError as error:
            stale.append(error)
    if not stale:
        return files
    cases = [case for each in stale for case in each.cases]
    if report:
        from ...testing.html_report import write_report

        write_report(cases, report)
    paths = [path for each in stale for path in each.paths]
    raise StaleError("\n".join(map(str, stale)), paths, cases)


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
            made = {} if golden and plan.request.verify else _encode_as_it_runs(plan, run)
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


def _encode_as_it_runs(plan: Plan, run: TapeRun) -> dict[Path, Encoded]:
    """The outputs that are made of its frames. Those are kept only if some have other options."""
    groups: dict[FileOptions, dict[Path, str]] = {}
    for path, format in plan.outputs.items():
        if format != TRANSCRIPT and not plan.options[path].running.scrollback:
            groups.setdefault(plan.options[path], {})[path] = format
    # A still or a clip closes the frames that it has no use for. It cannot close a `chain`.
    frames, files = replayable(run) if len(groups) > 1 else chain(run), dict[Path, Encoded]()
    for options, outputs in groups.items():
        source = _like(run, shortened_waits(frames, options.running.idle, run.screens.pauses))
        # The run applies the masks.
        made = encode_each(source, outputs.values(), options.export.without_masks())
        files |= {path: made[format] for path, format in outputs.items()}
    return files


def _all_files(plan: Plan, run: TapeRun, made: dict[Path, Encoded]) -> dict[Path, Encoded]:
    files = {}
    screenshots = {plan.tape.cwd / name: frame for name, frame in run.screens.screenshots()}
    for path, format in (plan.outputs | plan.screenshots).items():
        if path in made:
            files[path] = made[path]
        elif format == TRANSCRIPT:
            files[path] = _transcript(run)
        else:
            frame = screenshots[path] if path in plan.screenshots else run.screens.end()
            still = replace(plan.options[path].export, timing=Timing(), at="end")
            files[path] = encode_each(_like(run, [frame]), [format], still)[format]
    if run.depends_on_background() and (unfit := _with_other_background(plan)):
        warn(
            f"{plan.places[unfit[0]]}: the program asked for the background of the tape's theme, "
            f"so its text may be hard to read in {listed([*map(str, unfit)])}. If it is, make one "
            "tape for light and one for dark"
        )
    return files


def _with_other_background(plan: Plan) -> list[Path]:
    """The files that are light where the tape's theme is dark, or the other way round."""
    is_dark = _is_dark(plan.shared.export.theme)
    return [
        path
        for path, file in plan.options.items()
        if is_dark != _is_dark(file.export.theme)
        or is_dark != _is_dark(file.export.dark_theme or file.export.theme)
    ]


def _like(run: TapeRun, frames: Iterable[Frame]) -> Animation:
    """Without the tape's look, which would overrule a file's own setting that is a default."""
    source = Animation.like(run, frames)
    source.look = source.timing = None
    source.depends_on_background = bool  # one warning is given for all files
    return source


def _is_dark(theme: Theme) -> bool:
    return lightness(theme.background) < 1 / 2


def _transcript(run: TapeRun) -> Encoded:
    content, screen = Spool(), None
    for screen in run.screens.transcript():
        content.write("\n".join([*screen.lines, _RULE, ""]).encode())
    return Encoded(content, None, last_frame=screen, advice_if_stale=run.advice_if_stale)
