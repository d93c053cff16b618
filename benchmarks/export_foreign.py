"""What a user's program does with somebody's ANSI frames. peers.py times it.

python benchmarks/export_foreign.py frames.json out.gif
"""

import json
import sys
from pathlib import Path

from tictactoe_cli import Frame, export

texts = json.loads(Path(sys.argv[1]).read_text())
export((Frame.from_ansi(text, size=(80, 24), duration_ms=40) for text in texts), sys.argv[2])
