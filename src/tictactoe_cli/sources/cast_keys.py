"""The keys in a cast's input events, which also hold what the terminal sent by itself."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..errors import OptionError
from ..errors.messages import option_name
from ..frames.frame import MAX_SIZE, Frame, Size
from ..frames.key_decoding import events_in
from ..frames.key_names import distinct_code, name_of
from ..timeline.events import KeyPress
from ..timeline.footer import Footer
from ..timeline.shown_keys import UNKNOWN_TEXT


def with_keys(
    frames: Iterable[Frame], typed: Sequence[tuple[int, str]], size: Size
) -> Iterator[Frame]:
    """`frames` above their keys. `typed` fills with input events, and their times, as they pass."""
    footer = Footer((), size[0], show_keys=True)
    if size[1] + footer.height > MAX_SIZE[1]:
        cause = f"{option_name('show_keys', True)} adds {footer.height} rows"
        raise OptionError(f"{cause}, and a frame may have {MAX_SIZE[1]}", option="show_keys")
    events: list[tuple[int, KeyPress]] = []

    def frames_then_events() -> Iterator[Frame]:
        yield from frames
        events.extend((ms, press) for ms, data in typed for press in _presses(data))

    return footer.beneath(frames_then_events(), events)


def _presses(data: str) -> Iterator[KeyPress]:
    """The keys and clicks in one input event. Replies to the program's queries are left out."""
    # A recorder that types for the user ends its lines in other ways, and sends many keys at once.
    data = re.sub("(?<!\x1b)\r?\n", "\r", data).encode(errors="replace").decode()
    for event in events_in(data, alt_comes_alone=False):
        code = event.value if event.is_text else distinct_code(event.key) if event.key else ""
        if event.is_button_press:
            yield KeyPress(None)
        elif name_of(code):
            yield KeyPress(code)
        elif event.is_text or code.isprintable():
            yield from (KeyPress(char, UNKNOWN_TEXT) for char in code if char.isprintable())
