"""The CSS of one picture. No rule or name of it can meet those of a page or another picture."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from string import ascii_lowercase, digits

from ...base.storage.spool import Spool

Interval = tuple[int, int]
"""From when to when, in milliseconds."""

SCOPE = "\0"
"""Stands for the picture's own name, which is made from all the rest."""

_DIGITS = digits + ascii_lowercase  # some pages do not tell the cases of a class apart


def short_name(number: int) -> str:
    rest, digit = divmod(number, len(_DIGITS))
    return (short_name(rest) if rest else "") + _DIGITS[digit]


def decimal(number: float, places: int = 6) -> str:
    text = f"{number:z.{places}f}".rstrip("0").rstrip(".")
    return text.replace("0.", ".", 1) if abs(number) < 1 else text


class Stylesheet:
    def __init__(self, loop: bool) -> None:
        self._loop = loop
        self._classes: dict[str, str] = {}
        self._keyframes = cache(self._add_keyframes)
        self.forget_rhythms = self._keyframes.cache_clear
        self._keyframes_rules = Spool()
        self._names = map(short_name, count())

    def class_for(self, declarations: str) -> str:
        """The attribute that gives an element `declarations`."""
        if declarations not in self._classes:
            self._classes[declarations] = "_" + short_name(len(self._classes))
        return f' class="{self._classes[declarations]}"'

    def timing_for(self, intervals: list[Interval], total_ms: int) -> str:
        """The attribute that shows an element at these times. Like rhythms share keyframes."""
        if intervals == [(0, total_ms)]:
            return ""
        delay_ms = intervals[0][0]
        switches = [ms - delay_ms for interval in intervals for ms in interval][1:]
        if not self._loop and intervals[-1][1] == total_ms:
            switches[-1] = total_ms
        name = self._keyframes(tuple(switches), total_ms)
        return f' style="--t:{name} {decimal(delay_ms / 1000)}s"'

    def element(self, total_ms: int) -> Iterator[bytes]:
        if not self._keyframes_rules.size:
            return
        # A viewer that cannot animate does not know this query either, and so shows the still.
        rules = [
            f"@media(prefers-reduced-motion:no-preference){{.{SCOPE} [style]{{visibility:hidden;"
            f"animation:{total_ms}ms step-start {'infinite' if self._loop else 'forwards'} "
            "var(--t)}}",
            f".{SCOPE} text{{white-space:pre}}",
        ]
        rules += [f".{SCOPE} .{name}{{{body}}}" for body, name in self._classes.items()]
        yield f"<style>{''.join(rules)}".encode()
        yield from self._keyframes_rules.pieces()
        yield b"</style>\n"

    def _add_keyframes(self, switches: tuple[int, ...], total_ms: int) -> str:
        name = SCOPE + next(self._names)
        # With step-start, a keyframe holds for the time that leads up to it.
        percentages = [_percentage(ms, total_ms) for ms in switches]
        visible, hidden = ",".join(percentages[::2]), ",".join(percentages[1::2])
        gaps = hidden and f"{hidden}{{visibility:hidden}}"
        rule = f"@keyframes {name}{{{visible}{{visibility:visible}}{gaps}}}"
        self._keyframes_rules.write(rule.encode())
        return name


def _percentage(ms: int, total_ms: int) -> str:
    """Rounded down, so that a cell is gone at the very moment that the next one comes."""
    if ms == total_ms:
        return "to"
    places = len(str(total_ms))
    return decimal((ms * 100 * 10**places - 1) // total_ms / 10**places, places) + "%"
