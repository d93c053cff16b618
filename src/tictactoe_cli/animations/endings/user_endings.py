"""Endings that a user gives directly: a function, or `file.py:function`."""

from functools import partial
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType

from ...base.plugins import code_of
from ...base.user_functions import FunctionInFile, names_a_file
from ...errors import OptionError
from .contract import Ending, EndingFunction


def user_ending(choice: str | EndingFunction, known: list[str]) -> Ending:
    """`known` are the names of the other endings, for the error if `choice` is none of these."""
    function = portable(choice)
    if isinstance(function, FunctionInFile):
        return Ending(function.name, function.load())
    if isinstance(function, str):
        raise OptionError.unknown("ending", function, [*known, "or FILE.py:FUNCTION"], "ending")
    if not callable(function):
        raise OptionError(f"an ending is a name or a function, not {choice!r}", option="ending")
    return Ending(_name_of(function), function)


def portable(choice: str | EndingFunction | None) -> str | EndingFunction | None:
    """`choice` for another machine: `file.py:function` becomes a callable that holds the file."""
    is_file = isinstance(choice, str) and names_a_file(choice)
    return FunctionInFile.read(str(choice), "ending") if is_file else choice


def identity(choice: str | EndingFunction | None) -> bytes:
    """Bytes that change when `choice` would give other frames, and that are the same each run."""
    choice = portable(choice)
    if isinstance(choice, FunctionInFile):
        return choice.name.encode() + b":" + choice.source
    return _digest(choice) if callable(choice) else ascii(choice).encode()


def _name_of(function: EndingFunction) -> str:
    while isinstance(function, partial):
        function = function.func
    return getattr(function, "__name__", type(function).__name__)


def _digest(function: EndingFunction) -> bytes:
    """Changes with the function's file, and with the values that are bound to the function."""
    code = code_of(function)
    file = Path(code.co_filename) if code else None
    source = file.read_bytes() if file and file.is_file() else b""
    return sha256(source + ascii(_without_addresses(function, depth=6)).encode()).digest()


def _without_addresses(value: object, depth: int) -> object:
    """`value` without the memory addresses that the repr of a function or an object holds."""
    parts: list[object]
    match value:
        case FunctionType():
            parts = [value.__code__, value.__defaults__, value.__kwdefaults__]
            parts += [cell.cell_contents for cell in value.__closure__ or ()]
        case CodeType():
            parts = [value.co_name, value.co_code, value.co_names, *value.co_consts]
        case partial():
            parts = [value.func, *value.args, value.keywords]
        case _ if type(value).__repr__ is object.__repr__ and hasattr(value, "__dict__"):
            parts = [type(value), vars(value)]
        case _:
            return value
    return [_without_addresses(part, depth - 1) for part in parts] if depth else None
