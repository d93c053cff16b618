"""Endings that a user gives directly: a function, or `file.py:function`."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from ...errors import OptionError
from ...frames.frame import Frame
from ...plugins import code_of, plugin_failure
from .contract import Ending, EndingFunction


@dataclass(frozen=True)
class FunctionInFile:
    """Holds the file's text, so that it also runs on a machine that lacks the file."""

    path: str
    name: str
    source: bytes = field(repr=False)

    @classmethod
    def read(cls, spec: str) -> "FunctionInFile":
        path, colon, name = spec.rpartition(":")
        if not (path and colon and name.isidentifier()):
            raise OptionError(f"name the ending's function too: {spec.rstrip(':')}:FUNCTION")
        try:
            return cls(path, name, Path(path).expanduser().read_bytes())
        except OSError as error:
            raise OptionError(f"cannot read the ending {path}: {error.strerror}") from None

    def load(self) -> Ending:
        try:
            module = _run(self.path, self.source)
        except (Exception, SystemExit) as error:
            raise plugin_failure(self.name, error) from error
        if not callable(function := getattr(module, self.name, None)):
            defined = [
                name
                for name, value in vars(module).items()
                if isinstance(value, FunctionType) and value.__module__ == module.__name__
            ]
            raise OptionError.unknown("function", self.name, defined)
        return Ending(self.name, function)

    def __call__(self, *arguments: object, **extras: object) -> Iterable[Frame] | None:
        return self.load().function(*arguments, **extras)


@lru_cache(maxsize=8)
def _run(path: str, source: bytes) -> ModuleType:
    """Not an import, which would leave a cache beside the file and could miss a quick edit."""
    module = ModuleType(f"ttt_ending_{sha256(source).hexdigest()[:12]}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def name_of(function: EndingFunction) -> str:
    while isinstance(function, partial):
        function = function.func
    return getattr(function, "__name__", type(function).__name__)


def digest(function: EndingFunction) -> bytes:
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
