"""How `render` and `replay` tell recordings from games, and the flags for reading a recording."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..base.flags import Flag, by_name
from ..base.storage.file_kinds import (
    SAVED_OUTPUT,
    SCRIPT_LOG,
    SCRIPT_TIMING,
    FileKind,
    is_source_code,
    kind_by_name,
    kind_of,
)
from ..base.storage.reading import InputFile, as_frame_error, open_input
from ..base.storage.text import TextInput
from ..errors import FrameError, OptionError, RecordError
from ..sources.opening import RecordingOptions
from ..sources.recording import options_taken, read_recording
from ..timeline.animation import Animation
from .flags.groups import SIZE, given_flags, option_group

Record = str | InputFile
"""A game record: its path, or the file itself if it is already open."""

_WHAT_IS_READ = (
    "render and replay read game records, recordings, output with colours and .frames files"
)
_FOR_A_PROGRAM = "To record what a program shows, run: ttt capture --gif out.gif -- COMMAND"
_FOR_PLAIN_TEXT = (
    "To draw plain text, name the file NAME.ansi, or run its command: "
    "ttt capture --prompt --scrollback --crop --svg out.svg -- COMMAND"
)

CAST = by_name(
    Flag(
        "--idle SECONDS",
        "Shorten longer pauses to this. [default: the cast's limit, else 5]",
        type=float,
    ),
    Flag("--no-cursor", "Never draw the cursor.", name="cursor", flag_value=False),
    Flag("--scrollback", "One still picture: the last screen and the rows that scrolled off it."),
)
RECORDING = CAST | by_name(
    Flag("--show-keys", "Show the keys that were recorded, except for passwords.")
)
with_recording_options = option_group(
    "recording_options", RecordingOptions, {"size": SIZE, **RECORDING}
)


class _Input(NamedTuple):
    file: Record
    kind: FileKind | None = None
    """None for what may be a game record."""
    timing: InputFile | None = None
    """For a log of script, the timing file that was named with it."""


@contextmanager
def opened(
    files: Sequence[str],
    options: RecordingOptions,
    game_flags: Collection[str],
    join: bool = False,
    only_one: bool = False,
) -> Iterator[list[Animation | Record]]:
    """Each file as an animation, or else as a record. A flag that none of them takes is refused."""
    with ExitStack() as stack:
        found = _identified(files, game_flags, join, stack)
        if len(found) > 1 and only_one:
            raise OptionError("name one file, or a log of script and its timing file")
        if len(found) > 1 and not join:
            found = _as_games(found)
        taken = [options_taken(kind, file) if kind else game_flags for file, kind, _ in found]
        nouns = dict.fromkeys(kind.noun if kind else "a game" for _, kind, _ in found)
        unused = {*game_flags, *RECORDING}.difference(*taken or [game_flags])
        _refuse(unused, " or ".join(nouns) or "a game")
        check_scrollback()
        given = options._asdict()
        try:
            yield [
                read_recording(file, timing=timing, **{name: given[name] for name in names})
                if kind
                else file
                for (file, kind, timing), names in zip(found, taken, strict=True)
            ]
        except RecordError as error:
            raise _as_other_kind(error, files) or error from None


def check_scrollback() -> None:
    if "scrollback" in given_flags():
        _refuse({"at", "clip"}, "--scrollback, which makes one still of the end")


def _identified(
    files: Sequence[str], game_flags: Collection[str], join: bool, stack: ExitStack
) -> list[_Input]:
    """What each file is. The files of one session of script become one input."""
    if join or len(files) == 1:
        return _with_timings([_open(file, game_flags, stack) for file in files], join)
    found = [_look_at(file, game_flags, stack) for file in files]
    if [each.kind for each in found].count(SCRIPT_TIMING) == 1:
        found = [_open(each.file, game_flags, stack) if each.kind else each for each in found]
    return _with_timings(found, join)


def _with_timings(found: list[_Input], join: bool) -> list[_Input]:
    """Gives each timing file the log that belongs to it by name, or else the first that is left."""
    timings = [
        file for file, kind, _ in found if kind is SCRIPT_TIMING and isinstance(file, InputFile)
    ]
    if not timings:
        return found
    from ..sources.script_files import is_input_log_of, is_log_of

    is_pair = len(found) == 2 and not join  # so the log needs no first line to be known by
    kinds = (SCRIPT_LOG, SAVED_OUTPUT, None) if is_pair else (SCRIPT_LOG,)
    logs = [file for file, kind, _ in found if kind in kinds]
    left = [log for log in logs if not any(is_input_log_of(each, Path(log)) for each in timings)]
    paired: dict[Record, _Input] = {}
    for must_match in (True, False):
        for timing in timings:
            fitting = (log for log in left if not must_match or is_log_of(timing, Path(log)))
            if timing not in paired and (log := next(fitting, None)):
                paired[timing] = _Input(log, SCRIPT_LOG, timing)
                left.remove(log)
    taken = {*logs}.difference(left)
    return [paired.get(each.file, each) for each in found if each.file not in taken]


def _as_games(found: list[_Input]) -> list[_Input]:
    """Several files, without --join. A batch reports a stray file among its games, and goes on."""
    kinds = [each.kind for each in found if each.kind]
    is_batch = "out_dir" in given_flags() and len(kinds) < len(found)
    if kinds == [SCRIPT_LOG] and len(found) == 2 and not is_batch:
        other = next(Path(each.file) for each in found if not each.kind)
        raise OptionError(f"{other} is empty or missing, or is not {SCRIPT_TIMING.noun}")
    if kinds and (not is_batch or any(kind_by_name(Path(each.file)) for each in found)):
        raise OptionError(
            f"{kinds[0].noun} is rendered alone; name one file, or play them in turn with --join"
        )
    return [_Input(each.file) for each in found]


def _look_at(file: str, game_flags: Collection[str], stack: ExitStack) -> _Input:
    """As `_open`, but only a pipe stays open, since a batch may have thousands of files."""
    with suppress(FrameError, OSError), ExitStack() as briefly:
        if file == "-" or not Path(file).is_file():
            return _open(file, game_flags, stack)
        return _Input(file, _open(file, game_flags, briefly).kind)
    return _Input(file, kind_by_name(Path(file)))


def _open(file: Record, game_flags: Collection[str], stack: ExitStack) -> _Input:
    """A record that is missing, or is a folder, stays unopened: its own reader says so."""
    path = Path(file)
    is_readable = str(path) == "-" or (os.access(path, os.R_OK) and not path.is_dir())
    if not (kind_by_name(path) or is_readable):
        return _Input(file)
    with as_frame_error(file):
        input = stack.enter_context(open_input(file))
        kind = kind_of(input)
        is_game = kind is SAVED_OUTPUT and _is_record(input, game_flags)
        return _Input(input, None if is_game else kind)


def _is_record(input: InputFile, game_flags: Collection[str]) -> bool:
    """Text with escapes is saved output, unless they only stand in a game's names or remarks."""
    if kind_by_name(input.path) or TextInput(input, legacy=False).head.lstrip()[0] == "\x1b":
        return False
    from ..records.options import ReadOptions
    from ..records.reading import scan

    given = given_flags().keys() - {"size"}
    has_flags = "join" not in given and not given.isdisjoint(game_flags)
    return has_flags or not isinstance(next(scan(input, ReadOptions())), RecordError)


def _as_other_kind(error: RecordError, files: Sequence[str]) -> RecordError | None:
    """For a file that is nothing like a game, an error that says what it is instead."""
    from ..records.entry import PLAIN_TEXT, BadRecordError, NoRecordError

    if not (isinstance(error, BadRecordError) and error.source and files and error.index == 1):
        return None
    if is_source_code(Path(error.source)):
        what, advice = "this is the source code of a program", _FOR_A_PROGRAM
    elif isinstance(error, NoRecordError):
        where = f" ({error.place}: {error.finding})" if error.place else ""
        what = f"this seems to be {error.seems}{where}"
        advice = _FOR_PLAIN_TEXT if error.seems is PLAIN_TEXT else ""
    else:
        return None
    return RecordError(f"{error.source}: {what}; {_WHAT_IS_READ}\n{advice}".rstrip())


def _refuse(options: Collection[str], noun: str) -> None:
    for name, flag in given_flags().items():
        if name in options:
            raise OptionError(f"{flag} does not apply to {noun}", option=name)
