"""How `render` and `replay` tell frames from games, and the flags for reading a cast."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from ..errors import FrameError, OptionError
from ..frames.footage import Footage
from ..sources.registry import SourceOptions, source_named, source_of
from ..storage.reading import Input, open_input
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
# Until the replay command takes `with_source_options`.
with_cast_options = option_group(
    "casting",
    lambda **given: SourceOptions(click.get_current_context().params["size"], **given),
    CAST,
)


@contextmanager
def opened(
    files: Sequence[str], options: SourceOptions, game_options: Collection[str]
) -> Iterator[Footage | Sequence[str | Input]]:
    """The footage in `files`, or else the records. Options for the other kind are refused."""
    with ExitStack() as stack:
        source = next(filter(None, (source_named(Path(file)) for file in files)), None)
        inputs: Sequence[str | Input] = files
        if source and len(files) > 1:
            raise OptionError(f"{source.noun} is rendered alone; name one file")
        if len(files) == 1:
            try:
                input = stack.enter_context(open_input(files[0]))
                source, inputs = source_of(input), [input]
            except OSError as error:
                if source:  # of a record, its own reader tells
                    raise FrameError(f"cannot read {files[0]}: {error.strerror}") from None
        if source is None:
            _refuse(CAST, "a game")
            yield inputs
            return
        _refuse({*game_options, *CAST}.difference(source.options), source.noun)
        yield source.read(input, options)


def _refuse(options: Collection[str], noun: str) -> None:
    for name, flag in given_flags().items():
        if name in options:
            raise OptionError(f"{flag} does not apply to {noun}")
