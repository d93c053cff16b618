"""Users' patterns mean what they mean to `re`, and cannot hang us."""

import pickle
import random
import re
import signal
import subprocess
import sys
import warnings

import pytest

from tictactoe_cli.base import patterns
from tictactoe_cli.base.patterns import PatternError, compile_pattern

ATOMS = [
    *"ab1 .é²ß{}-_",
    *(rf"\{letter}" for letter in "wWdDsSbAZ1"),
    *("^", "$", "[ab]", "[^a]", r"[^\W\d]", r"[\w-]", "[[:digit:]]", "[a&&b]", "[+--]", "a{e}"),
    *(r"\x61", r"\N{DIGIT ONE}", "(?<=a)", "(?<!b)", "(?#note)", r"a\B"),
]
GROUPS = ["({})", "(?:{})", "(?i:{})", "(?s:{})", "(?={})", "(?!{})", "(?>{})", "(?P<n>{})"]
REPEATS = ["", "", "", "*", "+", "?", "+?", "{2}", "{1,2}", "{,2}"]
LETTERS = "aabbAB11 \n-_é²ßS\u0301{e}:]d&"


def random_pattern(chance, depth=2):
    def part():
        if depth and chance.random() < 0.3:
            inner = "|".join(random_pattern(chance, depth - 1) for _ in range(chance.randint(1, 2)))
            return chance.choice(GROUPS).format(inner) + chance.choice(["", "", "?"])
        return chance.choice(ATOMS) + chance.choice(REPEATS)

    return "".join(part() for _ in range(chance.randint(1, 3)))


def test_a_pattern_matches_what_re_matches():
    chance, found = random.Random(1), 0
    for _ in range(600):
        flags = chance.choice([0, 0, re.I, re.M, re.S, re.A, re.X])
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            try:
                theirs = re.compile(random_pattern(chance), flags)
            except re.error:
                continue
            ours = compile_pattern(theirs)
        for _ in range(8):
            text = "".join(chance.choices(LETTERS, k=chance.randint(1, 12)))
            expected = [(m.span(), m.groups(), m.groupdict()) for m in theirs.finditer(text)]
            actual = [(m.span(), m.groups(), m.groupdict()) for m in ours.find_all(text)]
            assert actual == expected, (theirs, text)
            found += bool(expected)
    assert found > 1000


@pytest.mark.parametrize(
    ("pattern", "text", "match"),
    [
        (r"(?a:\w+)", "éab", "ab"),
        (r"(?a)(?u:\w+)", "éab", "éab"),
        (r"(?i)a(?-i:b)c", "ABC AbC", "AbC"),
        (r"(<)?a(?(1)>|!)", "<a a!", "a!"),
        ("(?x) a # [ \n b", "ab", "ab"),
    ],
)
def test_flags_and_conditions(pattern, text, match):
    assert compile_pattern(pattern).search(text)[0] == re.search(pattern, text)[0] == match


@pytest.mark.parametrize("pattern", ["(", r"\p{L}", "a{999999999}", "(" * 999, b"a", None])
def test_a_bad_pattern_is_refused(pattern):
    with pytest.raises(PatternError, match=r"not a regular expression|a pattern is text"):
        compile_pattern(pattern)


def test_a_pattern_passes_between_processes():
    pattern = compile_pattern(re.compile("a", re.I))
    assert pickle.loads(pickle.dumps(pattern)) == pattern != compile_pattern("a")


@pytest.mark.parametrize("method", ["search", "find_all"])
def test_a_search_has_a_time_limit(method, monkeypatch):
    monkeypatch.setattr(patterns, "TIME_LIMIT_SECONDS", 0.02)
    with pytest.raises(PatternError, match=r"took more than 0\.02 s"):
        getattr(compile_pattern(r"(.|\s)*passed\d"), method)(" " * 80 + "passed")


@pytest.mark.parametrize("call", ["search()", "Thread(target=search, daemon=True).start()"])
def test_a_signal_ends_us_during_a_search(call):
    script = f"""
import time
from threading import Thread
from tictactoe_cli.base import patterns, signals
patterns.TIME_LIMIT_SECONDS = 60
pattern = patterns.compile_pattern(r"(.|\\s)*passed\\d")
def search():
    print(flush=True)
    pattern.search(" " * 80 + "passed")
with signals.exiting_on_signals():
    {call}
    time.sleep(60)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.1)
            process.terminate()
            assert process.wait(20) == 128 + signal.SIGTERM
        finally:
            process.kill()
