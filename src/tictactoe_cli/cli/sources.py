"""How `render` and `replay` tell frames from games, and the flags for reading a cast."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click

from ..errors import OptionError
from ..frames.footage import Footage
from ..sources.registry import OPTIONS_TAKEN, SourceOptions, read_footage
from ..storage.kinds import kind_by_content, kind_by_name
from ..storage.reading import Input, as_frame_error, open_input
from ..storage.text import TextInput
from .options import SIZE, given_flags, option_group

CAST = {
    "idle": click.option(
        "--idle",
        type=float,
        metavar="SECONDS",
        help="Cut longer pauses to this. [default: the cast's limit, else 5]",
    ),
    "cursor": click.option(
        "--no-cursor", "cursor", flag_value=False, default=None, help="Never draw the cursor."
    ),
}
with_source_options = option_group("source_options", SourceOptions, {"size": SIZE, **CAST})


@contextmanager
def opened(
    files: Sequence[str], options: SourceOptions, game_options: Collection[str]
) -> Iterator[Footage | Sequence[str | Input]]:
    """The footage in `files`, or else the records. Options for the other kind are refused."""
    with ExitStack() as stack:
        kind = next(filter(None, (kind_by_name(Path(file)) for file in files)), None)
        inputs: Sequence[str | Input] = files
        if kind and len(files) > 1:
            raise OptionError(f"{kind.noun} is rendered alone; name one file")
        if len(files) == 1:
            # What is wrong with a record, its own reader tells.
            with as_frame_error(files[0]) if kind else suppress(OSError):
                inputs = [input := stack.enter_context(open_input(files[0]))]
                kind = kind or kind_by_content(TextInput(input, legacy=False).head)
        if kind is None:
            _refuse(CAST, "a game")
            yield inputs
            return
        _refuse({*game_options, *CAST}.difference(OPTIONS_TAKEN[kind]), kind.noun)
        with as_frame_error(input):
            footage = read_footage(input, kind, options)
        yield footage


def _refuse(options: Collection[str], noun: str) -> None:
    for name, flag in given_flags().items():
        if name in options:
            raise OptionError(f"{flag} does not apply to {noun}")
