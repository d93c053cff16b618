import sys
from pathlib import Path

from tictactoe_cli import capture

TEA = Path(__file__).with_name("tea.py")


def test_brewing(golden_frames):
    keys = 'Sleep 1 Type "sencha" Enter Wait /ready/'
    golden_frames(capture([sys.executable, TEA], keys=keys, size=(32, 3), real_time=False))
