"""The pipeline from frames to the bytes of their files."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, cast

from ..base.storage.spool import Spool
from ..errors import warn
from ..errors.messages import collect_notes, note, option_name
from ..frames.crop import cropped
from ..frames.cursor import blinking, with_marked_block
from ..frames.frame import Frame, with_size
from ..frames.moment import frame_at
from ..frames.replayable import replayable
from ..timeline.animation import Animation
from ..timeline.masks import mask, masked_frames, masked_look, masks_in_force
from ..timeline.timing import rotated
from .options import ExportOptions
from .registry import AnyFormat, AnyFormatT, find_sink, is_still, traits

if TYPE_CHECKING:
    from ..framefile.writer import FrameFile
    from ..testing.ignoring import AnyPatterns


class Encoded(NamedTuple):
    """A finished file that is not yet in its place."""

    content: Spool
    length_ms: int | None
    """None for a still."""
    format: AnyFormat = "txt"
    notes: tuple[str, ...] = ()
    """Facts for the summary, such as the font that the icons come from."""
    last_frame: Frame | None = None
    """As it came from the source, with its notes on the clock and the masks."""
    frame_file: "FrameFile | None" = None
    """Of a tape's golden: its frames, with the origins that its bytes lack."""
    ignore_text: "AnyPatterns" = ()
    """Of a `.frames` file: the text that may differ when it is verified."""
    advice_if_stale: str = ""

    @property
    def data(self) -> bytes:
        return b"".join(self.content.pieces())

    def matches(self, path: Path) -> bool:
        """Whether `path` is a file with just this content."""
        if not path.is_file() or path.stat().st_size != self.content.size:
            return False
        with path.open("rb") as file:
            return all(file.read(len(piece)) == piece for piece in self.content.pieces())


def encode_each(
    frames: Iterable[Frame], formats: Collection[AnyFormatT], options: ExportOptions
) -> dict[AnyFormatT, Encoded]:
    """The file in each format. Frames are made once, and kept only if a second one needs them."""
    source, options, formats = frames, options.for_source(frames), dict.fromkeys(formats)
    ends: list[Frame] = []  # the first frame, and the last so far

    def watched(frame: Frame) -> Frame:
        ends[1:] = [frame]
        if frame.has_picture:
            note("inline pictures are coarse: two pixels to a cell")
        return frame

    masks = options.timing.mask  # applied once for all formats, and before any frame is spooled
    frames = map(watched, mask(frames, masks) if masks else masked_frames(frames))
    with collect_notes() as notes:  # those of the source, if it is read before the first file
        if len(formats) > 1:
            frames = replayable(frames)
        elif options.title or options.description:
            _, frames = with_size(frames)  # this takes the first frame, whose masks cover them too
    options = masked_look(options.without_masks(), masks_in_force(*ends))
    files = {format: _encode(frames, format, options) for format in formats}

    if options.dark_theme and isinstance(source, Animation) and source.depends_on_background():
        warn(
            "the program chose its colours for the background of the main theme, so its text may "
            f"be hard to read with {option_name('dark_theme')}; make one picture for each theme"
        )
    last = ends[-1] if ends else None
    advice = source.advice_if_stale if isinstance(source, Animation) else ""
    return {
        format: file._replace(
            notes=tuple(dict.fromkeys([*notes, *file.notes])),
            last_frame=last,
            advice_if_stale=advice,
        )
        for format, file in files.items()
    }


def _encode(frames: Iterable[Frame], format: AnyFormat, options: ExportOptions) -> Encoded:
    """The file in one format, by options that are already merged with the source's."""
    sink, is_picture = find_sink(format), traits(format).picture
    still = is_still(format, options)
    fps = options.timing.fps or (options.timing.max_fps if is_picture else None)
    # A cap on the rate would merge away the very frame that a still asks for.
    timing = replace(options.timing, fps=None if still else fps)
    is_played = is_picture and not still
    if is_played and options.cursor_blink:
        frames = blinking(frames)
    frames = timing.apply(frames, shape_cursor=is_picture)
    if is_picture and options.themed_cursor:
        frames = with_marked_block(frames)
    length_ms = 0

    def measured() -> Iterator[Frame]:
        nonlocal length_ms
        for frame in frames:
            length_ms += frame.duration_ms
            yield frame

    content = Spool()
    with collect_notes() as notes:
        if is_played and options.loop_offset:
            frames = rotated(frames, options.loop_offset)
        shown = [frame_at(frames, options.at, timing.poster)] if still else measured()
        if still and timing.clips_at_a_marker:
            deque(frames, maxlen=0)  # only the rest shows whether that marker exists
        sink(cropped(shown) if options.crop else shown, cast(BinaryIO, content), options)
    return Encoded(content, None if still else length_ms, format, tuple(notes))
