"""The shells that a tape can run in, each with vhs's prompt and without the user's own files.

The files in `startup/` make a shell print marks in OSC 133: `started;command`, `ended;status` and
`missing;name`. The usual C and D would be confused with those of a shell that the tape starts.
"""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from ..patterns import Pattern

_STARTUP = Path(__file__).with_name("startup")
HIDDEN_FLAG = "TTT_HIDDEN_FLAG"
_PROMPTS = "PS1", "PROMPT"

# As in "[1]+  Done   sleep 1" of bash and zsh, and "Job 1, 'sleep 1 &' has ended" of fish.
_JOB_STATE = (
    r"(?i:done|exit \d+|running|continued|(?:stopped|suspended)(?: \([\w ]+\))?|terminated|killed"
    r"|interrupt|hangup|quit|abort(?:ed)?|broken pipe|segmentation fault)"
)
_JOB_NAME = rf"(?<=\[\d+\] *[-+]? +{_JOB_STATE}  +)\S.*|(?<=Job \d+, ').*(?=' )"
_STARTS_A_JOB = re.compile(r"(?<![&<>|])&(?![&>])")


def masks_for_jobs(hidden_text: str) -> list[tuple[Pattern, str]]:
    """A shell repeats a job's command when the job ends, and that may be long after `Show`."""
    return [(Pattern("a job's name", _JOB_NAME), "…")] if _STARTS_A_JOB.search(hidden_text) else []


class Shell(NamedTuple):
    command: list[str]
    env: dict[str, str]
    suggests_history: bool = False
    """If so, it forgets each command that starts while the file in `HIDDEN_FLAG` exists."""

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
        suggests_history=True,
    ),
}
