"""A user's own function, named on the command line as `FILE.py:FUNCTION`: an ending or a bot."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ..errors import OptionError
from .plugins import plugin_failure


def names_a_file(choice: str) -> bool:
    """Whether `choice` is meant as `FILE.py:FUNCTION`, even if it lacks one of the two."""
    return ":" in choice or choice.endswith(".py")


def files_named(*choices: object) -> list[Path]:
    """The file of each choice that is `FILE.py:FUNCTION`, so that no output replaces it."""
    specs = (choice for choice in choices if isinstance(choice, str) and ":" in choice)
    return [Path(spec.rpartition(":")[0]).expanduser() for spec in specs]


@dataclass(frozen=True)
class FunctionInFile:
    """Holds the file's text, so that it also runs on a machine that lacks the file."""

    path: str
    name: str
    source: bytes = field(repr=False)

    @classmethod
    def read(cls, spec: str, role: str) -> "FunctionInFile":
        """`role` is what errors call the function, such as "ending"."""
        path, colon, name = spec.rpartition(":")
        if not (path and colon and name.isidentifier()):
            raise OptionError(f"name the {role}'s function too: {spec.rstrip(':')}:FUNCTION")
        try:
            return cls(path, name, Path(path).expanduser().read_bytes())
        except OSError as error:
            raise OptionError(f"cannot read the {role} {path}: {error.strerror}") from None

    def load(self) -> Callable[..., Any]:
        try:
            module = _run(self.path, self.source)
        except (Exception, SystemExit) as error:
            raise plugin_failure(self.name, error) from error
        function: object = getattr(module, self.name, None)
        if not callable(function):
            defined = [
                name
                for name, value in vars(module).items()
                if isinstance(value, FunctionType) and value.__module__ == module.__name__
            ]
            raise OptionError.unknown("function", self.name, defined)
        return function

    def __call__(self, *arguments: object, **extras: object) -> Any:
        return self.load()(*arguments, **extras)


@lru_cache(maxsize=8)
def _run(path: str, source: bytes) -> ModuleType:
    """Not an import, which would leave a cache beside the file and could miss a quick edit."""
    module = ModuleType(f"ttt_user_{sha256(source).hexdigest()[:12]}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module
