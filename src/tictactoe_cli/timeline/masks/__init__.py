"""Masks replace text that varies from run to run, or that should not be published.

Here is which masks are in force, and the way in for frames. frames.py masks a frame, and text.py
any other text. Most runs have no mask, so both are imported on first use.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar

from ...errors import CaptureError, redacting
from ...errors.messages import redactors
from ...frames.frame import Frame, checked_stream
from ..animation import Animation
from ..timing import distinct
from .rules import AnyMasks, Masks, checked_masks

if TYPE_CHECKING:
    from ...picture.look import Look

_Look = TypeVar("_Look", bound="Look")

# A pattern can be a password, and frames are spooled to disk. So a frame holds only a key to these.
_masks_by_key: dict[bytes, Masks] = {}
_keys: dict[Masks, bytes] = {}
_PENDING = b"pending "  # before the key of masks that are not applied yet


def mask(frames: Iterable[Frame], masks: AnyMasks) -> Animation:
    r"""`frames`, with each match of a pattern in a line replaced, in the style of its first cell.

    Patterns apply in order. A replacement is plain text, but `\1` or `\g<name>` is a group. The
    rest of the line moves left to close the gap. A match is also replaced while it is typed or
    erased, and in the markers, the title, the errors and the warnings of `frames`. A marker is
    still found by its former name. Frames that become equal are merged.
    """
    masks = checked_masks(masks)
    masked = masked_frames(frames, masks) if masks else checked_stream(frames)
    animation = Animation.like(frames, distinct(masked, keep_markers=True))
    animation.look = animation.look and masked_look(animation.look, masks)
    return animation


def masked_frames(frames: Iterable[Frame], masks: Masks = ()) -> Iterator[Frame]:
    """One frame for each of `frames`, with the masks that it still waits for, and then `masks`."""
    return _applied(_with_pending_applied(checked_stream(frames)), masks)


def mask_now(frame: Frame, masks: Masks) -> Frame:
    """For a live view: what stands before the cursor and could become a match is masked too."""
    return next(_applied(iter([frame]), masks, is_live=True))


def masked_later(frame: Frame, masks: Masks) -> Frame:
    """`frame` with its real text, for a test to read. It is masked before any output holds it."""
    return replace(frame, masks=(_PENDING + _key_of(masks),)) if masks else frame


def masked_look(look: _Look, masks: Masks) -> _Look:
    """`look` with its texts masked. As with a message, it does no harm to do so again."""
    if not masks:
        return look
    title, description = (text and Redactor(masks)(text) for text in (look.title, look.description))
    return replace(look, title=title, description=description)


@contextmanager
def masking(masks: Masks) -> Iterator[None]:
    """Put `masks` in force: for each message within this, and each of our errors that leaves it."""
    try:
        with redacting(Redactor(masks)) if masks else nullcontext():
            yield
    except CaptureError as error:
        if error.frames and not set(masks).issubset(_applied_to(error.frames[0])):
            last, error.frames = error.frames[-1], tuple(masked_frames(error.frames, masks))
            # Its frames know more than its text does, such as a secret that is half erased.
            rows = dict(zip(last.lines, error.frames[-1].lines, strict=True))
            error.screen = "\n".join([rows.get(row, row) for row in error.screen.split("\n")])
            error.args = tuple(error.screen if n == 1 else a for n, a in enumerate(error.args))
        raise


def masks_in_force(*frames: Frame) -> Masks:
    """Those of each `masking` around the caller, and those that were applied to `frames`."""
    around = [each.masks for each in redactors() if isinstance(each, Redactor)]
    return tuple(dict.fromkeys(m for masks in (*around, *map(_applied_to, frames)) for m in masks))


@dataclass(frozen=True)
class Redactor:
    """Masks as the context of messages holds them, which also passes to threads and workers."""

    masks: Masks

    def __call__(self, message: str) -> str:
        from .text import masked_message

        return masked_message(self.masks, message)


def _with_pending_applied(frames: Iterator[Frame]) -> Iterator[Frame]:
    for keys, run in groupby(frames, lambda frame: frame.masks):
        if keys and keys[0].startswith(_PENDING):
            masks = _masks_by_key.get(keys[0].removeprefix(_PENDING), ())
            run = _applied((replace(frame, masks=()) for frame in run), masks)
        yield from run


def _applied(frames: Iterator[Frame], masks: Masks, is_live: bool = False) -> Iterator[Frame]:
    if not masks:
        yield from frames
        return
    from .frames import with_matches_replaced

    masked = with_matches_replaced(frames, masks, _key_of(masks), is_live)
    while True:
        with masking(masks):  # not around the `yield`, where the caller's code runs
            if not (frame := next(masked, None)):
                return
        yield frame


def _applied_to(frame: Frame) -> Masks:
    """A key from another process stands for none."""
    return tuple(each for key in frame.masks for each in _masks_by_key.get(key, ()))


def _key_of(masks: Masks) -> bytes:
    key = _keys.setdefault(masks, os.urandom(16))
    _masks_by_key[key] = masks
    return key
