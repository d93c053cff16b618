"""Captions, in braces between the moves."""

from bisect import bisect
from collections.abc import Iterable, Sequence

from .entry import BadRecordError
from .tokens import Token

LONGEST_CAPTION = 280


def placed_captions(
    captions: Iterable[Token], moves: Sequence[Token]
) -> tuple[tuple[int, str], ...]:
    """Each caption on one line, with how many of `moves` precede it. Neighbours are joined."""
    starts = [(move.line, move.column) for move in moves]
    texts: dict[int, str] = {}
    for caption in captions:
        if not caption.text.endswith("}"):
            cause = "this brace is never closed; a caption ends with }, and holds no other brace"
            raise BadRecordError(cause, caption.place)
        after = bisect(starts, (caption.line, caption.column))
        text = texts[after] = " ".join([*texts.get(after, "").split(), *caption.text[1:-1].split()])
        if len(text) > LONGEST_CAPTION:
            cause = f"a caption may have {LONGEST_CAPTION} characters, but this has {len(text):,}"
            raise BadRecordError(cause, caption.place)
    return tuple((after, text) for after, text in texts.items() if text)
