"""The shells that a tape can run in, each with vhs's prompt and without the user's own files.

The files in `startup/` make a shell print marks in OSC 133: `started;command`, `ended;status` and
`missing;name`. The usual C and D would be confused with those of a shell that the tape starts.
"""

import os
import shlex
from pathlib import Path
from typing import NamedTuple

_STARTUP = Path(__file__).with_name("startup")


class Shell(NamedTuple):
    command: list[str]
    env: dict[str, str]


SHELLS = {
    "bash": Shell(
        ["bash", "--noprofile", "--norc", "+o", "history"],
        {
            "PS1": r"\[\e[38;2;90;86;224m\]> \[\e[0m\]",
            "PROMPT_COMMAND": f". {shlex.quote(str(_STARTUP / 'bash.sh'))}",
            "HISTFILE": os.devnull,
            "INPUTRC": os.devnull,
            "BASH_SILENCE_DEPRECATION_WARNING": "1",
        },
    ),
    "zsh": Shell(["zsh", "--histnostore"], {"PROMPT": "%F{#5B56E0}> %f", "ZDOTDIR": str(_STARTUP)}),
    "fish": Shell(
        [
            *("fish", "--no-config", "--private"),
            *("--init-command", f"source {shlex.quote(str(_STARTUP / 'config.fish'))}"),
        ],
        {},
    ),
}
