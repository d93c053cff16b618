"""Plays the events of a recording on a terminal, and takes frames of it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO

from ..errors import OptionError, warn
from ..errors.messages import option_name
from ..frames.emulator.emulator import PIECE_SIZE, Emulator
from ..frames.emulator.screen import Screen
from ..frames.emulator.scrolled_rows import ScrolledRows
from ..frames.frame import Frame, Size, checked_size
from ..frames.moment import MAX_SCROLLBACK
from ..frames.rows_above import still_with_scrollback
from ..frames.sampler import FrameSampler, check_idle
from ..picture.look import Look
from ..picture.theme import parse_hex
from ..timeline.animation import RECORDED_FPS, Animation
from ..timeline.timing import IDLE_SECONDS, Timing
from .events import Event, EventFile
from .opening import RecordingOptions

# How our own casts begin and end. The last event carries the hold and gives the cursor back.
_OUR_OPENING = "\x1b[?25l\x1b[0m\x1b[2J\x1b[H"
_OUR_CLOSING = re.compile(r"\x1b\[\d+;1H\x1b\[\?25h")
# Programs that redraw single cells, as those on ratatui do, follow an emoji such as ❤️ with a space
# for its second column. Taken for a third, it would shift the row and leave stray letters behind.
_FILLED_EMOJI = re.compile(r"(\x1b\[\d+;\d+H(?:\x1b\[[\d;]*m)*.\ufe0f(?:\x1b\[[\d;]*m)+) ")
_LOOKBEHIND = 256


def play(recording: EventFile, options: RecordingOptions) -> Animation:
    """The frames of `recording`. A fault anywhere in it raises here."""
    check_idle(options.idle)
    if options.scrollback and options.show_keys:
        still = f"{option_name('scrollback', True)}, which makes one still of the end"
        cause = f"{option_name('show_keys', True)} does not apply to {still}"
        raise OptionError(cause, option="show_keys")
    size = None if options.size is None else checked_size(options.size)
    largest, closing, background = _scan(recording, size)
    if recording.damage:
        warn(recording.damage)
    idle = options.idle or recording.idle or IDLE_SECONDS
    typed: list[tuple[int, str]] = []
    screen = Screen(*(size or recording.size))
    screen.narrow_trigrams = closing is None

    def frames() -> Iterator[Frame]:
        sampler = FrameSampler(screen, largest, cursor=options.cursor)
        shown_at = now = skipped = 0.0
        before, output = "", _JoinedOutput(screen)
        for event in recording.events():
            # A pause lasts from one event that shows to the next, whatever keys were pressed in it.
            cut = max(event.seconds - shown_at - idle, 0)
            now = event.seconds - skipped - cut
            if event.code == "i" and options.show_keys:
                typed.append((round(now * 1000), event.data))
            if event.code not in ("o", "m", "r"):
                continue
            shown_at, skipped = event.seconds, skipped + cut
            if round(now * 1000) > sampler.now_ms or event.code == "r":
                output.flush()
                yield from sampler.advance(round(now * 1000))
            if event.code == "m":
                sampler.mark(event.data)
            elif event.code == "o" and event != closing:
                output.add(_without_emoji_fillers(event.data, before))
                before = (before + event.data[-_LOOKBEHIND:])[-_LOOKBEHIND:]
            elif event.code == "r" and not size:
                screen.resize(*recording.new_size(event))
        output.flush()
        yield from sampler.advance(round(now * 1000))
        yield from sampler.finish()

    theme = recording.theme or Look.theme
    if background:  # so that the padding has it too
        theme = replace(theme, background=parse_hex(background))
    shown = frames()
    if options.scrollback:
        screen.scrollback = ScrolledRows(MAX_SCROLLBACK)
        shown = still_with_scrollback(shown, screen)
    elif options.show_keys and any(event.code == "i" for event in recording.events()):
        from .cast_keys import with_keys

        shown = with_keys(shown, typed, largest)
    elif options.show_keys:
        warn(f"{recording.path}: there are no keys to show, because it did not record its input")
    return Animation(shown, Look(theme=theme, title=recording.title), Timing(max_fps=RECORDED_FPS))


class _JoinedOutput:
    """Joins the events between two frames, since the emulator skips lines only within one write."""

    def __init__(self, screen: Screen) -> None:
        self._emulator, self._text = Emulator(screen), StringIO(newline="")

    def add(self, text: str) -> None:
        self._text.write(text)
        if self._text.tell() > PIECE_SIZE // 2:
            self.flush()

    def flush(self) -> None:
        text, self._text = self._text.getvalue(), StringIO(newline="")
        self._emulator.write(text)


def _scan(recording: EventFile, size: Size | None) -> tuple[Size, Event | None, str | None]:
    """Check every event, and find what has to be known before the first frame.

    That is the largest size; the last event, if the cast is one of ours; and the background that
    the program sets at once, if it keeps it throughout.
    """
    columns, rows = size or recording.size
    first = last = recolouring = None
    for event in recording.events():
        if event.code == "o":
            first, last = first or event, event
            if "\x1b]11" in event.data or "\x1bc" in event.data:
                recolouring = event
        elif event.code == "r" and not size:
            columns, rows = map(max, (columns, rows), recording.new_size(event))
    is_ours = (
        first and last and first.data.startswith(_OUR_OPENING) and _OUR_CLOSING.fullmatch(last.data)
    )
    probe = Screen(1, 1)
    Emulator(probe).write(first.data if first and first is recolouring else "")
    return (columns, rows), last if is_ours else None, probe.palette.background


def _without_emoji_fillers(output: str, before: str) -> str:
    """`before` is the end of the earlier output, since an event may end anywhere."""
    if "\ufe0f" not in (both := before + output):
        return output
    start = len(before)
    return _FILLED_EMOJI.sub(lambda at: at[1] if at.end() > start else at[0], both)[start:]
