"""How two pictures differ: in size, in length, or from which moment on."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...errors import ExportError
from ...errors.wording import quoted
from ...testing.failure_message import Media
from ...timeline.masks import masks_in_force

if TYPE_CHECKING:
    from numpy.typing import NDArray

_VIDEO_FORMATS = ("mp4", "webm")
PICTURE_FORMATS = ("gif", "webp", "apng", "png", *_VIDEO_FORMATS)
# A video is lossy, so a later change also shifts the colours of the frames before it a little.
_VIDEO_NOISE = 64
_VIDEO_FPS = 50
_MAX_TEXTS_LISTED = 3
_MAX_BYTES_SHOWN = 10_000_000

_Area = tuple[int, int, int, int]
"""The first and the last pixel, each as x and y."""


class _Picture(NamedTuple):
    pixels: NDArray[Any]
    end_ms: float


def picture_difference(old: Path, new: Path, format: str) -> tuple[str, list[Media]]:
    """In words, and as the pictures of the first moment that differs."""
    is_video = format in _VIDEO_FORMATS
    olds, news = (_pictures(path, is_video) for path in (old, new))
    before, after, now_ms = next(olds), next(news), 0.0
    if before.pixels.shape != after.pixels.shape:
        old_size, new_size = ("{1}x{0}".format(*each.pixels.shape) for each in (before, after))
        sizes = f"its size is {old_size} pixels, and would now be {new_size}"
        return sizes, _stills("At the start", before, after) if before.end_ms else []
    while not (area := _changed_area(before.pixels, after.pixels, _VIDEO_NOISE * is_video)):
        now_ms = min(before.end_ms, after.end_ms)
        following = [
            next(rest, None) if each.end_ms == now_ms else each
            for each, rest in ((before, olds), (after, news))
        ]
        before, after = following[0] or before, following[1] or after
        if not all(following):
            break
    old_ms, new_ms = (
        max([each.end_ms, *(later.end_ms for later in rest)])
        for each, rest in ((before, olds), (after, news))
    )
    facts = _length_difference(old_ms, new_ms)
    stills = []
    if area:
        pixels = "in the pixels from x={}, y={} to x={}, y={}".format(*area)
        moment = _seconds(now_ms)
        verb = f"first differs at {moment}," if new_ms else "differs"
        facts.append(f"it {verb} {pixels}")
        title = f"At {moment}, where they first differ" if new_ms else "Where they differ"
        stills = _stills(title, before, after, area)
    same = (
        "it looks the same, but its bytes differ. Its title, its looping or the version of the "
        "library that compressed it may have changed"
    )
    return "; ".join(facts) or same, stills


def _stills(title: str, old: _Picture, new: _Picture, area: _Area | None = None) -> list[Media]:
    import imageio.v3 as iio

    before, after = (iio.imwrite("<bytes>", each.pixels, extension=".png") for each in (old, new))
    changed: tuple[float, ...] = ()
    if area:
        (x, y, right, bottom), (height, width) = area, new.pixels.shape[:2]
        changed = x / width, y / height, (right + 1 - x) / width, (bottom + 1 - y) / height
    return [Media(title, "image/png", before, after, changed)]


def with_whole_files(stills: list[Media], old: Path, new: Path, format: str) -> list[Media]:
    """What the report shows. With masks, an old picture may hold a secret, and is left out."""
    media = [*stills]
    is_small = max(old.stat().st_size, new.stat().st_size) <= _MAX_BYTES_SHOWN
    if is_small and format in ("svg", "html"):
        media.append(Media("The whole files", "image/svg+xml", _svg_in(old), _svg_in(new)))
    elif is_small and not (stills and format == "png"):
        media_type = f"{'video' if format in _VIDEO_FORMATS else 'image'}/{format}"
        media.append(Media("The whole files", media_type, old.read_bytes(), new.read_bytes()))
    return [each._replace(old=None) for each in media] if masks_in_force() else media


def _svg_in(path: Path) -> bytes:
    """The first SVG in a file: all of it, or the picture of a player."""
    _, start, rest = path.read_bytes().partition(b"<svg ")
    return start + b"".join(rest.partition(b"</svg>\n")[:2])


def _pictures(path: Path, is_video: bool) -> Iterator[_Picture]:
    try:
        yield from _video_frames(path) if is_video else _image_frames(path)
    except Exception as error:  # the decoders have no common kind of error for a damaged file
        raise ExportError("it is damaged, or in another format") from error


def _image_frames(path: Path) -> Iterator[_Picture]:
    import imageio.v3 as iio

    end_ms = 0.0
    with path.open("rb") as stream, iio.imopen(stream, "r", plugin="pillow") as file:
        for index in count():
            try:
                pixels = file.read(index=index, mode="RGBA")  # type: ignore[call-arg]
            except EOFError:
                return
            end_ms += file.metadata(index=index).get("duration") or 0
            yield _Picture(pixels, end_ms)


def _video_frames(path: Path) -> Iterator[_Picture]:
    import imageio.v2 as iio

    # Our videos have no fixed rate, so ffmpeg is asked to repeat frames to make one.
    sampling = ["-vf", f"fps={_VIDEO_FPS}"]
    with iio.get_reader(path.absolute(), "ffmpeg", output_params=sampling) as video:
        for number, pixels in enumerate(video.iter_data(), 1):
            yield _Picture(pixels, number * 1000 / _VIDEO_FPS)


def _changed_area(old: NDArray[Any], new: NDArray[Any], noise: int) -> _Area | None:
    changed = abs(old.astype("int16") - new) > noise if noise else old != new
    if not changed.any():
        return None
    ys, xs = changed.any(axis=2).nonzero()
    return int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max())


def svg_difference(old: Path, new: Path) -> str | None:
    """imageio reads no SVG, but its size, its length and its text stand in it as text."""
    before, after = (_svg_in(path).decode("utf-8", "replace") for path in (old, new))
    sizes = [re.search(r'<svg [^>]*width="(\d+)" height="(\d+)"', svg) for svg in (before, after)]
    if not (sizes[0] and sizes[1]):
        raise ExportError("it is damaged, or in another format")
    if sizes[0].groups() != sizes[1].groups():
        return "its size is {}x{} pixels, and would now be {}x{}".format(
            *sizes[0].groups(), *sizes[1].groups()
        )
    lengths = (re.search(r"animation:(\d+)ms", svg) for svg in (before, after))
    facts = _length_difference(*(int(found[1]) if found else 0 for found in lengths))
    old_texts, new_texts = _texts(before), _texts(after)
    # The old text may be pieces of a secret, which no mask would match.
    lost = [] if masks_in_force() else [text for text in old_texts if text not in new_texts]
    gained = [text for text in new_texts if text not in old_texts]
    for verb, texts in (("lose", lost), ("gain", gained)):
        if texts:
            listed = ", ".join(map(quoted, texts[:_MAX_TEXTS_LISTED]))
            facts.append(f"it would {verb} the text {listed}")
    return "; ".join(facts) or None


def _texts(svg: str) -> dict[str, None]:
    texts = re.findall(r"<(?:text|title)\b[^>]*>([^<]+)<", re.sub("</?tspan[^>]*>", "", svg))
    return dict.fromkeys(html.unescape(text.strip()) for text in texts if not text.isspace())


def _length_difference(old_ms: float, new_ms: float) -> list[str]:
    old, new = _seconds(old_ms), _seconds(new_ms)
    return [] if old == new else [f"it lasts {old}, and would now last {new}"]


def _seconds(ms: float) -> str:
    return f"{round(ms) / 1000:g} s"
