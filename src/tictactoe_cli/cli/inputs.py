"""How `render` and `replay` tell frames from games, and the flags for reading a cast."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import FrameError, OptionError, RecordError
from ..sources.registry import OPTIONS_TAKEN, SourceOptions, read_footage
from ..storage.file_kinds import SAVED_OUTPUT, kind_by_name, kind_of
from ..storage.reading import Input, as_frame_error, open_input
from ..storage.text import TextInput
from ..timeline.animation import Animation
from .flags.groups import SIZE, Flag, by_name, given_flags, option_group

_WHAT_IS_READ = "this is not a cast, output with colours, a .frames file or a game record"
_FOR_PLAIN_TEXT = (
    "Name plain text NAME.ansi, or run its command: "
    "ttt capture --prompt --scrollback --crop --svg out.svg -- COMMAND"
)

CAST = by_name(
    Flag(
        "--idle SECONDS",
        "Cut longer pauses to this. [default: the cast's limit, else 5]",
        type=float,
    ),
    Flag("--no-cursor", "Never draw the cursor.", name="cursor", flag_value=False),
    Flag("--scrollback", "One still, of the end and all that scrolled away."),
)
with_source_options = option_group("source_options", SourceOptions, {"size": SIZE, **CAST})


@contextmanager
def opened(
    files: Sequence[str], options: SourceOptions, game_options: Collection[str]
) -> Iterator[Animation | Sequence[str | Input]]:
    """The footage in `files`, or else the records. Options for the other kind are refused."""
    with ExitStack() as stack:
        kind = next(filter(None, (kind_by_name(Path(file)) for file in files)), None)
        inputs: Sequence[str | Input] = files
        if kind and len(files) > 1:
            raise OptionError(f"{kind.noun} is rendered alone; name one file")
        if len(files) == 1 and (kind or files[0] == "-" or _is_there(Path(files[0]))):
            with as_frame_error(files[0]):
                inputs = [input := stack.enter_context(open_input(files[0]))]
                kind = kind_of(input)
                if kind is SAVED_OUTPUT and _is_record(input, game_options):
                    kind = None
        if kind is None:
            _refuse(CAST, "a game")
            with _naming_what_is_read():
                yield inputs
            return
        if kind not in OPTIONS_TAKEN:
            raise FrameError(f"{files[0]}: this is {kind.noun}; {kind.advice}")
        _refuse({*game_options, *CAST}.difference(OPTIONS_TAKEN[kind]), kind.noun)
        check_scrollback()
        with as_frame_error(input):
            footage = read_footage(input, kind, options)
        yield footage


def check_scrollback() -> None:
    if "scrollback" in given_flags():
        _refuse({"at", "clip"}, "--scrollback, which makes one still of the end")


def _is_there(path: Path) -> bool:
    """Of a record that is missing, or is a folder, its own reader tells."""
    return os.access(path, os.R_OK) and not path.is_dir()


def _is_record(input: Input, game_options: Collection[str]) -> bool:
    """Text with escapes is saved output, unless they only stand in a game's names or remarks."""
    if kind_by_name(input.path) or TextInput(input, legacy=False).head.lstrip()[0] == "\x1b":
        return False
    from ..records.options import ReadOptions
    from ..records.reading import scan

    has_flags = any(name in game_options for name in given_flags() if name != "size")
    return has_flags or not isinstance(next(scan(input, ReadOptions())), RecordError)


@contextmanager
def _naming_what_is_read() -> Iterator[None]:
    """A file that is nothing like a game was hardly meant as one."""
    from ..records.entry import WHAT_WE_READ, BadRecordError

    try:
        yield
    except BadRecordError as error:
        if "binary file" in error.cause:
            raise RecordError(f"{error.source}: {_WHAT_IS_READ}, but a binary file") from None
        is_unlike_a_game = WHAT_WE_READ in error.cause and "is empty" not in error.cause
        if error.source == "--moves" or not is_unlike_a_game:
            raise
        cause = error.message.removesuffix(f"; {WHAT_WE_READ}")
        message = f"{error.source}: {_WHAT_IS_READ} ({cause})\n{_FOR_PLAIN_TEXT}"
        raise RecordError(message) from None


def _refuse(options: Collection[str], noun: str) -> None:
    for name, flag in given_flags().items():
        if name in options:
            raise OptionError(f"{flag} does not apply to {noun}")
