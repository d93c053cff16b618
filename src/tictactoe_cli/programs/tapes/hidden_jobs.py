"""Masks the command of a hidden job, which a shell repeats in `jobs`, `fg` and its notices.

The job has to stay in the shell's table, as a tape may end with `kill %1`.
"""

import re
from collections.abc import Iterable

from ...base.patterns import Pattern
from ...timeline.masks.rules import ELLIPSIS
from ..script.steps import Press
from .shell_marks import STARTS_A_JOB
from .steps import TapeStep, with_hidden

_SUSPEND = "\x1a"

# As in "[1]+  Done   sleep 1" of bash and zsh, and "Job 1, 'sleep 1 &' has ended" of fish.
_JOB_STATE = (
    r"(?i:done|exit \d+|running|continued|(?:stopped|suspended)(?: \([\w ]+\))?|terminated|killed"
    r"|interrupt|hangup|quit|abort(?:ed)?|broken pipe|segmentation fault)"
)
_ANY_JOB = rf"(?<=\[\d+\] *[-+]? +{_JOB_STATE}  +)\S.*|(?<=Job \d+, ').*(?=' )"

# A shell keeps the words of a command, but it changes what stands between them.
_GAP = r"[\s;&|<>(){}]"
_WORD = re.compile(r"[^\s;&|<>(){}]+")
_BETWEEN_COMMANDS = re.compile(r"[;&|(){}]|\b(?:do|done|then|else|elif|fi|if|while|until|end)\b")
_IN_A_NOTICE = r"(?<=(?:\[\d+\]|[Jj]ob \d+|^zsh: ).*[ '(])"
_AFTER_A_NUMBER = r"(?<=^ *\d+ (?:.* )?)"  # in fish's table, and for each process of a pipeline
_AT_START_OF_ROW = r"(?<=^[ ({]*(?:(?:if|elif|while|until) )?)"  # bash: `fg`, and a loop's lines


def masks_for_jobs(steps: Iterable[TapeStep], shell: str) -> list[tuple[Pattern, str]]:
    """There are none unless the shell may repeat a hidden line, since masks take time."""
    keys = [(step.key.sent, hidden) for step, hidden in with_hidden(steps) if type(step) is Press]
    lines = "".join(sent for sent, is_hidden in keys if is_hidden).split("\r")
    lines = list(filter(_WORD.search, lines))
    # Any earlier line may be a part of a job that has several.
    ends = (number for number, line in enumerate(lines, 1) if STARTS_A_JOB.search(line))
    jobs = lines[: max(ends, default=0)]
    expressions = [_ANY_JOB] if jobs else []
    if any(sent == _SUSPEND for sent, _ in keys):  # which makes a job of any line
        jobs = lines
    if jobs or (lines and shell != "bash"):  # zsh and fish also name a line that a signal has ended
        expressions.append(f"{_IN_A_NOTICE}{_start_of_command(lines)}(?:.*(?=' [a-z])|.*)")
    if jobs:
        start = _start_of_command(jobs)
        word = _one_of(re.escape(word) for line in jobs for word in _WORD.findall(line))
        only_its_words = rf"(?:{_GAP}++(?:{word}|\d))*{_GAP}*(?:wd: .*)?$"
        expressions.append(f"{_AFTER_A_NUMBER}{start}.*|{_AT_START_OF_ROW}{start}{only_its_words}")
    return [(Pattern("a job's command", expression), ELLIPSIS) for expression in expressions]


def _start_of_command(lines: list[str]) -> str:
    """A pattern for the first two words of any command in `lines`."""
    commands = (_WORD.findall(part) for line in lines for part in _BETWEEN_COMMANDS.split(line))
    starts = (f"{_GAP}+".join(map(re.escape, words[:2])) for words in commands if words)
    return f"{_one_of(starts)}(?={_GAP}|'|$)"


def _one_of(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(set(patterns))) or '(?!)'})"
