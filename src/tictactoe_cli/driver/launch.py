"""The command and the environment that a program is started with."""

import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import CaptureError, OptionError
from ..frames.frame import Size, checked_size

Command = Sequence[str | os.PathLike[str]]

_TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# What describes the caller's terminal, or tells programs not to draw.
_ABOUT_THE_TERMINAL = re.compile(
    r"""
      (NO|FORCE|PY|PYTHON|CLI|LS)_?COLORS?(_FORCE)? | COLORFGBG | GREP_COLORS? | FORCE_HYPERLINK
    | ANSI_COLORS_DISABLED | COLUMNS | LINES | ESCDELAY | UNICODE_VERSION | SSH_TTY
    | TERM(CAP|INAL_EMULATOR|_PROGRAM.*|_SESSION_ID) | LC_TERMINAL.* | TMUX(_PANE)? | STY | ZELLIJ
    | INSIDE_EMACS | WINDOWID | PYCHARM_HOSTED | JUPYTER_(COLUMNS|LINES) | WT_(SESSION|PROFILE_ID)
    | (ITERM|KITTY|KONSOLE|VTE|WEZTERM|ALACRITTY|GHOSTTY|VSCODE|NCURSES)_.*
    | TTY_(COMPATIBLE|INTERACTIVE) | (TEXTUAL|TQDM|PROMPT_TOOLKIT)(_.*)? | TYPER_USE_RICH
    | _TYPER_.* | CI | CONTINUOUS_INTEGRATION | GITHUB_ACTIONS | GITLAB_CI | TF_BUILD | TRAVIS
    | CIRCLECI | BUILDKITE | APPVEYOR | TEAMCITY_VERSION
    | PYTHON(UNBUFFERED|INSPECT|_BASIC_REPL) | TTT_(CLOCK|SEED)
    """,
    re.VERBOSE,
)
# What else differs between machines. It may point to data, so only the virtual clock drops it.
_ABOUT_THE_MACHINE = re.compile(
    r"""
      LANGUAGE | LC_.* | SSH_(CLIENT|CONNECTION) | TERM(INAL.*|_.*) | TMUX.* | ZELLIJ.*
    | (WT|JUPYTER|TTY)_.* | PYTEST(_.*)? | BUILD_NUMBER | JENKINS_URL
    | PYTHON(IOENCODING|UTF8|STARTUP)
    """,
    re.VERBOSE,
)
_INJECTED = Path(__file__).with_name("injected")


class Launch(NamedTuple):
    command: list[str]
    size: Size
    real_time: bool
    seed: int | None
    cwd: Path | None
    env: Mapping[str, str]
    """Beyond what is inherited and what is fixed."""

    def environment(self, clock_folder: Path | None) -> dict[str, str]:
        """The program's variables. Those for a seed or a clock make Python load injected/."""
        variables = _without(_ABOUT_THE_TERMINAL, os.environ) | _TERMINAL
        if not self.real_time:
            variables = _without(_ABOUT_THE_MACHINE, variables)
            variables |= {"LANG": _UTF8_LOCALE, "TZ": "UTC", "TTT_CLOCK": str(clock_folder)}
        else:
            _use_utf8(variables)
        if self._injects:
            variables |= dict.fromkeys(["PYTHONHASHSEED", "TTT_SEED"], str(self.seed or 0))
        variables |= self.env
        if self.cwd:
            variables["PWD"] = str(self.cwd)
        if self._injects:
            paths = filter(None, [str(_INJECTED), variables.get("PYTHONPATH")])
            variables["PYTHONPATH"] = os.pathsep.join(paths)
        return variables

    def arguments(self) -> list[str]:
        """The command. pipx starts its scripts with `python -E`, which would ignore injected/."""
        if self._injects:
            name, *arguments = self.command
            path = (self.cwd or Path.cwd()) / name if "/" in name else name
            found = shutil.which(path, path=self.env.get("PATH"))
            with suppress(OSError), Path(found or "").open("rb") as file:
                if pipx := re.fullmatch(rb"#!(/\S*python[0-9.]*) -E\s*", file.readline(1024)):
                    return [os.fsdecode(pipx[1]), str(found), *arguments]
        return self.command

    @property
    def _injects(self) -> bool:
        return self.seed is not None or not self.real_time


def _without(pattern: re.Pattern[str], variables: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in variables.items() if not pattern.fullmatch(name)}


def _use_utf8(variables: dict[str, str]) -> None:
    """Keep the caller's locale, unless its characters are not those of our terminal."""
    locale = variables.get("LC_ALL") or variables.get("LC_CTYPE") or variables.get("LANG", "")
    if not re.search("utf-?8", locale, re.IGNORECASE):
        if for_all := variables.pop("LC_ALL", None):
            for name in list(filter(re.compile("LC_").match, variables)):
                del variables[name]
            variables["LANG"] = for_all
        variables["LC_CTYPE"] = _UTF8_LOCALE
        variables.setdefault("LANG", _UTF8_LOCALE)


def checked_launch(
    command: Command,
    size: Size = (80, 24),
    real_time: bool = True,
    seed: int | None = None,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
) -> Launch:
    try:
        words = [] if isinstance(command, str | bytes) else list(map(os.fsdecode, command))
        variables = {os.fsdecode(name): os.fsdecode(value) for name, value in (env or {}).items()}
    except (TypeError, AttributeError):
        raise OptionError("the command is a list of strings, and env a dict of them") from None
    if not (words and words[0]):
        raise OptionError(
            f'there is no shell: the command is a list, as ["python", "app.py"], not {command!r}'
        )
    if any("\0" in text for text in (*words, *variables, *variables.values())):
        raise OptionError("a command or a variable cannot hold a null character")
    if unfit := [name for name in variables if not name or "=" in name]:
        raise OptionError(f"{unfit[0]!r} cannot be the name of a variable")
    if not (seed is None or (isinstance(seed, int) and 0 <= seed < 2**32)):
        raise OptionError(f"the seed is a whole number from 0 to {2**32 - 1}, not {seed!r}")
    if cwd is not None and not os.path.isdir(cwd):  # noqa: PTH112 (never raises)
        raise OptionError(f"there is no folder {cwd} to run the program in")
    if not hasattr(os, "openpty"):
        raise CaptureError("capturing needs a pseudo-terminal, and there is none here; use WSL")
    folder = None if cwd is None else Path(cwd).absolute()
    return Launch(words, checked_size(size), bool(real_time), seed and int(seed), folder, variables)
