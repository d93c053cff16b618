"""The program that runs one bot. `bots.Bot` starts it, names the bot, and asks it for moves."""

import json
import os
import random
import reprlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from ..base.plugins import code_of, place_and_cause
from ..base.user_functions import FunctionInFile
from ..errors import OptionError, TttError
from ..errors.wording import abridged

_LONGEST_ATTEMPT = 40
_LONGEST_REASON = 500


def main() -> None:
    # The pipes are ours alone. The bot and its children read nothing, and print to standard error.
    with os.fdopen(os.dup(0)) as questions, os.fdopen(os.dup(1), "w") as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        for answer in _answers(map(json.loads, questions)):
            print(json.dumps(answer), file=answers, flush=True)


def _answers(questions: Iterator[Any]) -> Iterator[dict[str, object]]:
    name, seed = next(questions)
    if seed is not None:
        random.seed(seed)
    try:
        file = FunctionInFile.read(name, "bot")
        sys.path.insert(0, str(Path(file.path).expanduser().resolve().parent))  # as for a script
        bot = file.load()
    except TttError as error:
        yield {"failure": str(error), "is_wrong_call": isinstance(error, OptionError)}
        return
    yield {}
    for board, mark in questions:
        yield _move(bot, board, mark, file.path)


def _move(bot: Callable[..., object], board: str, mark: str, path: str) -> dict[str, object]:
    frames: list[FrameType] = []

    def keep_first_frame(frame: FrameType, event: str, _: object) -> None:
        """After the call it tells which line returned. The bot then runs at full speed."""
        if event == "call":
            frames.append(frame)
            sys.setprofile(None)

    try:
        sys.setprofile(keep_first_frame)
        cell = bot(board, mark)
        sys.setprofile(None)
        place = f"{frames[0].f_code.co_filename}, line {frames[0].f_lineno}" if frames else path
        text = abridged(str(cell), _LONGEST_ATTEMPT)
        return {"cell": text, "repr": reprlib.repr(cell), "place": place}
    except (Exception, SystemExit) as error:
        failure = place_and_cause(error, code_of(bot)).removeprefix(" at ").removeprefix(": ")
        return {"failure": abridged(failure, _LONGEST_REASON)}


if __name__ == "__main__":
    main()
