"""The command and the environment that a program is started with."""

import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from ...errors import CaptureError, OptionError, check_range
from ...errors.messages import option_name
from ...frames.frame import Size, checked_size
from ..time_units import MAX_TIME, SECOND

Command = Sequence[str | os.PathLike[str]]

_TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# What describes the caller's terminal, or tells programs not to draw.
_ABOUT_THE_TERMINAL = re.compile(
    r"""
      (NO|FORCE|PY|PYTHON|CLI|LS)_?COLORS?(_FORCE)? | COLORFGBG | GREP_COLORS? | FORCE_HYPERLINK
    | ANSI_COLORS_DISABLED | COLUMNS | LINES | ESCDELAY | UNICODE_VERSION | SSH_TTY
    | TERM(CAP|INAL_EMULATOR|_PROGRAM.*|_SESSION_ID) | LC_TERMINAL.* | TMUX(_PANE)? | STY | ZELLIJ
    | INSIDE_EMACS | WINDOWID | XTERM_.* | PYCHARM_HOSTED | JUPYTER_(COLUMNS|LINES)
    | WT_(SESSION|PROFILE_ID)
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
_LAST_YEAR = 2200  # in 2262, the nanoseconds since 1970 no longer fit in 64 bits
_INJECTED = Path(__file__).parents[1] / "clocks" / "injected"


@dataclass(frozen=True, eq=False, repr=False)
class RunOptions:
    """How a program is run: the keywords that `capture` and `drive` share."""

    size: Size = (80, 24)
    seconds: float | None = None
    real_time: bool = True
    seed: int | None = None
    cwd: str | os.PathLike[str] | None = None
    env: Mapping[str, str | None] | None = None
    check: bool = True
    cursor: bool = True
    date: str | datetime | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", checked_size(self.size))
        if self.seconds is not None:
            check_range("seconds", self.seconds, 0.001, MAX_TIME // SECOND)
        if not (self.seed is None or (isinstance(self.seed, int) and 0 <= self.seed < 2**32)):
            raise OptionError(
                f"the seed is a whole number from 0 to {2**32 - 1}, not {self.seed!r}"
            )
        if self.cwd is not None and not os.path.isdir(self.cwd):  # noqa: PTH112 (never raises)
            raise OptionError(f"there is no folder {self.cwd} to run the program in")
        if self.start_date is not None and self.real_time:
            clock = option_name("real_time", False)
            raise OptionError(
                f"{option_name('date')} needs the virtual clock; add {clock}", option="date"
            )

    @property
    def start_date(self) -> int | None:
        """`date` in microseconds since 1970, in whole seconds. Without a zone it is in UTC."""
        if self.date is None:
            return None
        with suppress(ValueError):
            moment = datetime.fromisoformat(str(self.date).strip())
            seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
            if seconds >= 0 and moment.year <= _LAST_YEAR:
                return int(seconds) * SECOND
        raise OptionError(
            f"{option_name('date')} is a date from 1970 to {_LAST_YEAR}, such as 2030-12-24 or"
            f" 2030-12-24T18:30, not {str(self.date)!r}",
            option="date",
        )

    @property
    def clock(self) -> str:
        return "real" if self.real_time else "virtual"

    @property
    def advice_if_stale(self) -> str:
        """What else can change from run to run, once the virtual clock has fixed the timing."""
        if self.real_time or self.date is not None:
            return ""
        return (
            "If it differs on every run, a program may use today's date or the time. "
            f"{option_name('date', 'DATE')} gives every program the same one."
        )


def check_platform() -> None:
    if not hasattr(os, "openpty"):
        raise CaptureError("capturing needs a pseudo-terminal, and there is none here; use WSL")


class Launch:
    def __init__(self, command: Command, options: RunOptions) -> None:
        try:
            words = [] if isinstance(command, str | bytes) else list(map(os.fsdecode, command))
            given = {os.fsdecode(name): text for name, text in (options.env or {}).items()}
            env = {name: os.fsdecode(text) for name, text in given.items() if text is not None}
        except (TypeError, AttributeError):
            raise OptionError("the command is a list of strings, and env a dict of them") from None
        if not (words and words[0]):
            raise OptionError(
                f'there is no shell: the command is a list, as ["ls", "-l"], not {command!r}'
            )
        if any("\0" in text for text in (*words, *env, *env.values())):
            raise OptionError("a command or a variable cannot hold a null character")
        if unfit := [name for name in env if not name or "=" in name]:
            raise OptionError(f"{unfit[0]!r} cannot be the name of a variable")
        check_platform()
        self.command, self.options, self._env = words, options, env
        self._unset = given.keys() - env.keys()
        self.cwd = None if options.cwd is None else Path(options.cwd).absolute()
        self._injects = options.seed is not None or not options.real_time

    def environment(self, clock_folder: Path | None) -> dict[str, str]:
        """The program's variables. Those for a seed or a clock make Python load injected/."""
        variables = _without(_ABOUT_THE_TERMINAL, os.environ) | _TERMINAL
        if self.options.real_time:
            _use_utf8(variables)
        else:
            variables = _without(_ABOUT_THE_MACHINE, variables)
            variables |= {"LANG": _UTF8_LOCALE, "TZ": "UTC", "TTT_CLOCK": str(clock_folder)}
            variables["UV_USE_IO_URING"] = "0"  # or node may wait where no tracer can see it
        if self._injects:
            variables |= dict.fromkeys(
                ["PYTHONHASHSEED", "TTT_SEED"], f"{self.options.seed or 0:d}"
            )
        variables = {name: variables[name] for name in variables if name not in self._unset}
        variables |= self._env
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
            found = shutil.which(path, path=self._env.get("PATH"))
            with suppress(OSError), Path(found or "").open("rb") as file:
                if pipx := re.fullmatch(rb"#!(/\S*python[0-9.]*) -E\s*", file.readline(1024)):
                    return [os.fsdecode(pipx[1]), str(found), *arguments]
        return self.command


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
