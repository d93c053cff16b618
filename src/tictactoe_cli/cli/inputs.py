"""How `render` and `replay` tell recordings from games, and the flags for reading a recording."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..base.storage.file_kinds import SAVED_OUTPUT, FileKind, is_source_code, kind_by_name, kind_of
from ..base.storage.reading import InputFile, as_frame_error, open_input
from ..base.storage.text import TextInput
from ..errors import OptionError, RecordError
from ..sources.opening import RecordingOptions
from ..sources.recording import options_taken, read_recording
from ..timeline.animation import Animation
from .flags.groups import SIZE, Flag, by_name, given_flags, option_group

Record = str | InputFile
"""A game record: its path, or the file itself if it is already open."""

_WHAT_IS_READ = "render and replay read game records, casts, output with colours and .frames files"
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
    Flag("--show-keys", "Show the keys that a cast recorded, except for passwords.")
)
with_recording_options = option_group(
    "recording_options", RecordingOptions, {"size": SIZE, **RECORDING}
)


@contextmanager
def opened(
    files: Sequence[str], options: RecordingOptions, game_flags: Collection[str], join: bool = False
) -> Iterator[list[Animation | Record]]:
    """Each file as an animation, or else as a record. A flag that none of them takes is refused."""
    with ExitStack() as stack:
        if join or len(files) == 1:
            found = [_open(file, game_flags, stack) for file in files]
        elif kind := next(filter(None, (kind_by_name(Path(file)) for file in files)), None):
            raise OptionError(
                f"{kind.noun} is rendered alone; name one file, or play them in turn with --join"
            )
        else:
            found = [(file, None) for file in files]  # a batch opens them one at a time

        taken = [options_taken(kind, file) if kind else game_flags for file, kind in found]
        nouns = dict.fromkeys(kind.noun if kind else "a game" for _, kind in found)
        unused = {*game_flags, *RECORDING}.difference(*taken or [game_flags])
        _refuse(unused, " or ".join(nouns) or "a game")
        check_scrollback()
        given = options._asdict()
        try:
            yield [
                read_recording(file, **{name: given[name] for name in names}) if kind else file
                for (file, kind), names in zip(found, taken, strict=True)
            ]
        except RecordError as error:
            raise _as_other_kind(error, files) or error from None


def check_scrollback() -> None:
    if "scrollback" in given_flags():
        _refuse({"at", "clip"}, "--scrollback, which makes one still of the end")


def _open(
    file: str, game_flags: Collection[str], stack: ExitStack
) -> tuple[Record, FileKind | None]:
    """A record that is missing, or is a folder, stays unopened: its own reader says so."""
    path = Path(file)
    if not (kind_by_name(path) or file == "-" or (os.access(path, os.R_OK) and not path.is_dir())):
        return file, None
    with as_frame_error(file):
        input = stack.enter_context(open_input(file))
        kind = kind_of(input)
        return input, None if kind is SAVED_OUTPUT and _is_record(input, game_flags) else kind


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
