"""The command and the surroundings that a program is started with."""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..frames.frame import Size

_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_FIXED = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": _LOCALE, "TZ": "UTC"}
# What describes the caller's terminal, language or build service, or changes how programs draw.
_LEFT_OUT = re.compile(
    r"""
      (NO|FORCE|PY|PYTHON|CLI|LS)_?COLORS?(_FORCE)? | COLORFGBG | GREP_COLORS? | FORCE_HYPERLINK
    | ANSI_COLORS_DISABLED | COLUMNS | LINES | ESCDELAY | UNICODE_VERSION | LANGUAGE | LC_.*
    | SSH_(TTY|CLIENT|CONNECTION)
    | TERM(CAP|INAL.*|_.*) | TMUX.* | STY | ZELLIJ.* | INSIDE_EMACS | WINDOWID | PYCHARM_HOSTED
    | (ITERM|KITTY|KONSOLE|VTE|WT|WEZTERM|ALACRITTY|GHOSTTY|VSCODE|JUPYTER|NCURSES|TTY)_.*
    | (TEXTUAL|TQDM|PROMPT_TOOLKIT|PYTEST)(_.*)? | TYPER_USE_RICH | _TYPER_.*
    | CI | CONTINUOUS_INTEGRATION | BUILD_NUMBER | GITHUB_ACTIONS | GITLAB_CI | TF_BUILD | TRAVIS
    | CIRCLECI | BUILDKITE | APPVEYOR | JENKINS_URL | TEAMCITY_VERSION
    | PYTHON(UNBUFFERED|IOENCODING|UTF8|INSPECT|STARTUP|_BASIC_REPL) | TTT_CLOCK
    """,
    re.VERBOSE,
)
_INSIDE = Path(__file__).with_name("inside")


class Launch(NamedTuple):
    command: list[str]
    size: Size
    cwd: Path | None
    env: Mapping[str, str]
    """Beyond what is inherited and what is fixed."""
    seed: int

    def environment(self, channel: int | None) -> dict[str, str]:
        """With a `channel` to the recorder, Python will load the virtual clock."""
        variables = {
            name: value for name, value in os.environ.items() if not _LEFT_OUT.fullmatch(name)
        }
        variables |= {**_FIXED, "PYTHONHASHSEED": str(self.seed), **self.env}
        if self.cwd:
            variables["PWD"] = str(self.cwd)
        if channel is not None:
            paths = filter(None, [str(_INSIDE), variables.get("PYTHONPATH")])
            variables |= {
                "PYTHONPATH": os.pathsep.join(paths),
                "TTT_CLOCK": f"{channel} {self.seed}",
            }
        return variables

    def for_virtual_clock(self) -> list[str] | None:
        """The command, if it may turn out to be Python: a script, or Python itself."""
        name, *arguments = self.command
        if re.fullmatch(r"(python|pypy).*|env", Path(name).name, re.IGNORECASE):
            return self.command
        path = self.env.get("PATH")
        found = shutil.which((self.cwd or Path.cwd()) / name if "/" in name else name, path=path)
        with suppress(OSError), Path(found or "").open("rb") as file:
            first_line = file.readline(1024)
            # pipx starts its programs so, which would make Python ignore PYTHONPATH.
            if pipx := re.fullmatch(rb"#!(/\S*python[0-9.]*) -E\s*", first_line):
                return [os.fsdecode(pipx[1]), str(found), *arguments]
            if first_line.startswith(b"#!"):
                return self.command
        return None
