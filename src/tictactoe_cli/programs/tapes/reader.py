"""Reads the tape in a file, or the tapes in a page."""

import os
import re
from pathlib import Path

from ...base.patterns import compile_pattern
from ...timeline.masks.rules import ELLIPSIS, pattern_for_secrets
from ..script.keys import read_script
from ..script.steps import Place
from ..script.words import Fault
from .hidden_jobs import masks_for_jobs
from .pages import TapeSource, is_page, tapes_in
from .parser import TapeParser
from .spelled_codes import with_raw_codes
from .tape import Tape

_SCRIPTS = ".sh", ".bash", ".zsh", ".fish", ".py"
_SHEBANG = re.compile(r"#!(?!.*\b(?:vhs|ttt)\b)")


def read_tapes(
    path: str | os.PathLike[str],
    cwd: str | os.PathLike[str] | None = None,
    to_line: int | None = None,
) -> list[Tape]:
    """The tape in a file, or those in a page, with their faults.

    Commands that begin after `to_line` give no steps. Of a page, it picks the tape with that line.
    """
    source, path = os.fspath(path), Path(path)
    if not is_page(path):
        text = TapeSource(read_script(source), Place(source, 1, 1))
        return [_parse(text, path, Path(cwd or ""), to_line)]
    texts = [*tapes_in(source)]
    if to_line:
        texts = [text for text in texts if text.start.line <= to_line][-1:] or texts[:1]
    return [_parse(text, path, Path(cwd or path.parent), to_line) for text in texts]


def _parse(text: TapeSource, path: Path, cwd: Path, to_line: int | None) -> Tape:
    parser = TapeParser(Tape(path, text.start, cwd), to_line)
    parser.read(text.text, text.start.source, text.start.line)
    tape = parser.tape
    tape.steps, tape.faults = with_raw_codes(parser.steps), parser.faults
    if text.fault:
        tape.faults = [text.fault]
    elif tape.faults and (path.suffix in _SCRIPTS or _SHEBANG.match(text.text)):
        advice = "To record what it shows, run: ttt capture --gif out.gif -- COMMAND"
        tape.faults = [Fault(tape.start, f"this is a script, and not a tape. {advice}")]
    tape.masks += masks_for_jobs(tape.steps, tape.settings.shell_name)
    if secrets := tape.typed_variables.values():
        tape.masks.append((compile_pattern(pattern_for_secrets(secrets)), ELLIPSIS))
    return tape
