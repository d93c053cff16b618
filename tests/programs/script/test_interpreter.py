"""What the interpreter does beside pressing keys."""

import sys
from pathlib import Path

from tictactoe_cli import drive
from tictactoe_cli.programs import pacing


def test_a_password_stays_out_of_the_keys_even_if_the_screen_seems_to_answer_it(python):
    code = """
        import getpass, threading, time
        def tick():
            for number in range(20):
                print(end=f"\\x1b[2H{number}\\n{number}", flush=True)
                time.sleep(0.02)
        threading.Thread(target=tick).start()
        getpass.getpass("")
    """
    text = "".join(frame.text for frame in python(code, 'Type "Z" Enter', show_keys=True))
    assert ("Enter" in text, "Z" in text) == (True, False)


def test_the_screen_waits_for_a_program_that_is_slow_to_believe_an_escape():
    code = """if True:
        import os, select, tty
        tty.setcbreak(0)
        os.read(0, 1)
        select.select([0], [], [], 0.8)
        input("only Escape")
    """
    with drive([sys.executable, "-c", code], real_time=False) as app:
        app.press("Escape")
        assert app.screen.text.strip() == "only Escape"


def test_a_transcript_has_the_answer_to_keys_without_a_pause(ttt, monkeypatch):
    monkeypatch.setattr(pacing, "BUSY_LIMIT_IN_A_TAPE", 10**7)
    Path("a.tape").write_text(
        'Output a.txt Type@0 "for n in {1..30000}; do :; done; echo $n" Enter@0'
    )
    assert ttt("tape", "a.tape").exit_code == 0
    assert "\n30000\n" in Path("a.txt").read_text("utf-8")
