"""A bot that asks another program, which may be written in any language.

ttt simulate -X examples/bots/other_program.py:ask --games 20 | ttt check -
"""

import subprocess
from pathlib import Path

COMMAND = ["sh", Path(__file__).with_name("centre_first.sh")]


def ask(board, mark):
    """The program gets the board and the mark as arguments, and prints a cell."""
    return subprocess.check_output([*COMMAND, board, mark], text=True, timeout=10).strip()
