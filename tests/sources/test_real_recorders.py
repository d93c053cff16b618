"""What script and ttyrec record, beside what their own players make of it.

strace tells what a player writes and how long it asks to wait, so no clock is read here.
"""

import re
import shutil
from itertools import accumulate

import pytest

from tictactoe_cli import Terminal, drive, read_recording

pytestmark = pytest.mark.exhaustive

SIZE = (40, 6)
_WAIT = re.compile(r"(?:sleep|select6?)\(.*?\{tv_sec=(\d+), tv_([nu])sec=(\d+)")
_WRITE = re.compile(r'write\(1, "(.*)"')


def need(*programs):
    if not all(map(shutil.which, programs)):
        pytest.skip(f"needs {programs}")


def played_by(*player, cwd):
    """Each screen, with the millisecond from which it shows."""
    calls = "trace=write,/sleep|select"
    command = ["strace", "-o", "trace", "-xx", "-s", "9999", "-e", calls, *player]
    with drive(command, cwd=cwd) as app:
        assert app.wait() == 0
    terminal, now, screens = Terminal(SIZE), 0, {}
    for line in (cwd / "trace").read_text().splitlines():
        if wait := _WAIT.search(line):
            now += int(wait[1]) + int(wait[3]) / (1e9 if wait[2] == "n" else 1e6)
        elif written := _WRITE.match(line):
            data = bytes.fromhex(written[1].replace("\\x", ""))
            terminal.write(b"" if data == b"\n" else data)  # scriptreplay's own last line
            screens.setdefault(terminal.frame().text, now * 1000)
    return screens


def assert_same(frames, theirs):
    starts = accumulate((frame.duration_ms for frame in frames), initial=0)
    ours = {frame.text: start for frame, start in zip(frames, starts, strict=False)}
    ours = {text: start for text, start in ours.items() if text.strip()}
    assert len(ours) > 1
    assert list(ours)[-1] == list(theirs)[-1]
    assert ours == {text: pytest.approx(theirs[text], abs=1) for text in ours}


@pytest.mark.parametrize("logs", ["-O out", "-m advanced -O out", "-B out", "-I in -O out"])
def test_script_beside_scriptreplay(tmp_path, logs):
    need("script", "scriptreplay", "strace")
    job = r"stty -echo; printf '\033[32mkey: '; read x; sleep .3; echo é; sleep .2; seq 9"
    command = ["script", "-T", "times", *logs.split(), "-c", job]
    with drive(command, size=SIZE, cwd=tmp_path) as app:
        app.wait_for("key:")
        app.send(b"hunter2\r")
        assert app.wait() == 0
    frames = list(read_recording(tmp_path / "out", timing=tmp_path / "times", cursor=False))
    flags = logs.removeprefix("-m advanced").split()
    assert_same(frames, played_by("scriptreplay", "-T", "times", *flags, cwd=tmp_path))


def test_ttyrec_beside_ttyplay(tmp_path):
    """It has one pause, since ttyplay shortens the later ones by how late it is."""
    need("ttyrec", "ttyplay", "strace")
    job = r"printf '\033[1mone é\033[m'; read x; printf '\rtwo'"
    with drive(["ttyrec", "-e", f"stty -echo; {job}"], cwd=tmp_path) as app:
        app.wait_for("one é")
        app.send(b"\r")
        app.wait_for("two")
    frames = list(read_recording(tmp_path / "ttyrecord", size=SIZE, cursor=False))
    assert_same(frames, played_by("ttyplay", "ttyrecord", cwd=tmp_path))
