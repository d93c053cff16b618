"""A fingerprint of all in a tape and its flags that decides one of its files.

It must be the same on every machine, on either clock and in later releases. So it has no path, no
bytes of a font, no option that is at its default, and nothing from the environment. What the
program shows is left to the golden's screens.
"""

import json
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from hashlib import sha256
from pathlib import Path

from ...base.patterns import Pattern
from ...frames.keyboard import Key
from ...frames.style import PLAIN, Style
from ...picture.font_family import FontFamily
from ...sinks.options import ExportOptions
from ...sinks.registry import is_still
from ...timeline.masks.rules import ELLIPSIS
from ...timeline.timing import Timing
from .plan import TRANSCRIPT, Plan
from .steps import WAITS, EndOfCommand, Screenshot, WaitForPrompt, with_hidden

_DIGITS = 12
_OF_TEXT = {
    TRANSCRIPT: set[str](),
    "txt": {"at", "crop", "timing"},
    "frames": {"crop", "timing"},
    "cast": {"crop", "timing", "theme", "title", "cast_version"},
}
"""The options that reach each format that has no pixels."""
_VECTORS = ["svg", "html"]
_ONLY_OF = {"dark_theme": _VECTORS, "description": _VECTORS, "cast_version": ["cast"]}
_OF_MOTION = {"loop", "loop_offset", "cursor_blink", "timing"}
_UNSEEN = EndOfCommand, Screenshot


def fingerprint_of_steps(plan: Plan) -> str:
    """While this stays the same, each pause of the tape keeps its number."""
    return _digest([*_steps(plan, is_timed=True)])


def fingerprint_of(path: Path, plan: Plan) -> str:
    tape, format, running = plan.tape, plan.files[path], plan.options[path].running
    options = plan.options[path].export.without_masks()
    if path in plan.screenshots or format == TRANSCRIPT or running.scrollback:
        options, shows_keys = replace(options, timing=Timing(), at=None), False
        is_timed = False
    else:
        shows_keys = bool(running.show_keys)
        is_timed = options.at is not None or not is_still(format, options)
    names = _OF_TEXT.get(format, {each.name for each in fields(options) if each.compare})
    names = {name for name in names if format in _ONLY_OF.get(name, [format])}
    chosen = _changed(options, ExportOptions(), names - (set() if is_timed else _OF_MOTION))
    if clip := options.timing.clip:
        chosen["clip"] = clip
    if "font_family" in names - options.given:  # the tape's may not be installed here
        chosen["font_family"] = Path(plan.options[path].font_name)
    of_the_run = {
        "date": plan.run_options().start_date,
        "idle": is_timed and running.idle,
        "scrollback": format != TRANSCRIPT and running.scrollback,
    }
    chosen |= {name: value for name, value in of_the_run.items() if value}
    # A pattern may be a password, and whether we add masks of our own may depend on one.
    masks = [text for _, text in plan.masks if text != ELLIPSIS]
    script = tape.settings.shell_name, tape.env, plan.size, [*_steps(plan, is_timed=is_timed)]
    return _digest([format, chosen, shows_keys, masks, script])


def fingerprint_of_styles(styles: list[Style]) -> str:
    """For the rows of a still that have scrolled off, of which a golden has only the text."""
    return _digest([_changed(style, PLAIN, {*Style._fields}) for style in styles])


def _steps(plan: Plan, *, is_timed: bool) -> Iterator[object]:
    """Hidden time is in no picture, and neither is a timeout."""
    for step, is_hidden in with_hidden(plan.tape.steps):
        values = step._asdict()
        if values.pop("place", None) in plan.tape.typed_variables or isinstance(step, _UNSEEN):
            continue
        if is_timed and not is_hidden:
            values.pop("timeout", None)
        elif isinstance(step, WAITS):
            continue
        else:
            values.pop("pause", None)
        yield type(step).__name__, *(() if isinstance(step, WaitForPrompt) else values.values())


def _changed(options: object, defaults: object, names: set[str]) -> dict[str, object]:
    values = ((name, getattr(options, name)) for name in sorted(names))
    return {name: value for name, value in values if value != getattr(defaults, name)}


def _digest(value: object) -> str:
    return sha256(json.dumps(_plain(value), sort_keys=True).encode()).hexdigest()[:_DIGITS]


def _plain(value: object) -> object:
    match value:
        case Key():
            return (value.base, value.modifiers) if value.modifiers else value.sent
        case Pattern():
            return value.pattern
        case Path():
            return value.name
        case FontFamily():
            return value.styles[0].path.name
        case Timing():
            return _changed(value, Timing(), {each.name for each in fields(value)})
        case bytes():
            return sha256(value).hexdigest()
        case dict():
            return {name: _plain(each) for name, each in value.items()}
        case tuple() | list():
            return list(map(_plain, value))
    if is_dataclass(value):
        return {f.name: _plain(getattr(value, f.name)) for f in fields(value) if f.compare}
    return value
