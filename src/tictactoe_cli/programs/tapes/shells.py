"""The shells that a tape can run in, each with vhs's prompt and without the user's own files.

The files in `startup/` make a shell print the marks of shell_marks.py. They also keep a line out of
the history, if the file that `HIDDEN_FLAG` names exists.
"""

import os
import shlex
from pathlib import Path
from typing import NamedTuple

_STARTUP = Path(__file__).with_name("startup")
HIDDEN_FLAG = "TTT_HIDDEN_FLAG"
_PROMPTS = "PS1", "PROMPT"


class Shell(NamedTuple):
    command: list[str]
    env: dict[str, str]

    def environment(self) -> dict[str, str]:
        """As in vhs, a prompt that the caller exports wins over ours.

        Activating a virtual environment exports one by the way, and that does not count.
        """
        tags = [os.environ.get("VIRTUAL_ENV_PROMPT"), os.environ.get("CONDA_PROMPT_MODIFIER")]
        if folder := os.environ.get("VIRTUAL_ENV"):
            tags.append(f"({Path(folder).name}) ")
        prompts = {
            name: os.environ[name] for name in _PROMPTS if name in self.env.keys() & os.environ
        }
        return self.env | {
            name: prompt
            for name, prompt in prompts.items()
            if not any(tag in prompt for tag in tags if tag)
        }


SHELLS = {
    "bash": Shell(
        ["bash", "--noprofile", "--norc", "+o", "history"],
        {
            "PS1": r"\[\e[38;2;90;86;224m\]> \[\e[0m\]",
            "PROMPT_COMMAND": f". {shlex.quote(str(_STARTUP / 'bash.sh'))}",
            # If PROMPT_COMMAND is the first to set it, bash leaves it empty for good.
            "PIPESTATUS": "0",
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
