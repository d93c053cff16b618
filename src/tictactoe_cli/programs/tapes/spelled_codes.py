"""Finds the escape codes that a tape spells with keys, as in `Alt+[ Type@0 "<64;3;4M"`.

That is how a tape turns the wheel, or pastes. A keyboard protocol would send each key as a code of
its own, so these keys go past it.
"""

import re

from ..script.steps import Press
from .steps import TapeStep

_CSI = r"(?:\x9b|\x1b\[)"
_CODE = re.compile(rf"{_CSI}(?:200~.*?(?:{_CSI}201~|\Z)|M[ -~]{{3}}|[ -?]*+[@-~])", re.DOTALL)


def with_raw_codes(steps: list[TapeStep]) -> list[TapeStep]:
    presses = [(at, step) for at, step in enumerate(steps) if isinstance(step, Press)]
    steps = steps.copy()
    for code in _CODE.finditer("".join(_letter(step) for _, step in presses)):
        for at, step in presses[code.start() : code.end()]:
            steps[at] = step._replace(key=step.key._replace(is_raw=True))
    return steps


def _letter(step: Press) -> str:
    """One for each key. An Escape with a pause after it begins no code."""
    if (sent := step.key.sent) == "\x1b[":
        return "\x9b"
    return "\0" if len(sent) > 1 or (sent == "\x1b" and step.pause) else sent
