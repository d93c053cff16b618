"""Puts our functions in the place of the standard library's."""

import sys
from collections.abc import Callable
from functools import partial, wraps
from importlib.machinery import ModuleSpec
from types import FunctionType, MethodDescriptorType
from typing import Any

from .scheduler import scheduler

Function = Callable[..., Any]

_replaced: dict[int, tuple[object, object]] = {}


class _Builtin(staticmethod):  # type: ignore[type-arg]
    """Like a function written in C, this takes no `self` in a class, and is pickled by name."""

    def __reduce__(self) -> str:
        return str(self.__name__)


def replaces(owner: object, *names: str) -> Callable[[Function], None]:
    """Put a function in the place of each of `names` that `owner` has.

    It gets the real one as its first argument. In a thread that C code started, which
    is not on the clock, the real one is called instead.
    """

    def replace(ours: Function) -> None:
        for name in names:
            if real := getattr(owner, name, None):
                put(owner, name, _dispatcher(ours, real))

    return replace


def put(owner: object, name: str, ours: object) -> None:
    real = getattr(owner, name)
    _replaced[id(real)] = real, ours
    setattr(owner, name, ours)


def patch_early_imports() -> None:
    """Modules that were loaded before us may have the real functions under names of their own."""
    for name, module in list(sys.modules.items()):
        if not _is_ours(name) and name not in sys.builtin_module_names:
            namespace = getattr(module, "__dict__", {})
            for alias, value in list(namespace.items()):
                if id(value) in _replaced:
                    namespace[alias] = _replaced[id(value)][1]


def _is_ours(module: object) -> bool:
    return str(module).partition(".")[0] == __package__


def _dispatcher(ours: Function, real: Function) -> Function:
    @wraps(real)
    def dispatch(*arguments: Any, **keywords: Any) -> Any:
        try:
            if scheduler.manages_current_thread():
                return ours(real, *arguments, **keywords)
            return real(*arguments, **keywords)
        except BaseException as error:
            # A traceback on the screen, as after Ctrl-C, looks as it would without us.
            while (top := error.__traceback__) and _is_ours(top.tb_frame.f_globals.get("__name__")):
                error.__traceback__ = top.tb_next
            raise

    return dispatch if isinstance(real, FunctionType | MethodDescriptorType) else _Builtin(dispatch)


def when_imported(name: str) -> Callable[[Function], None]:
    """Call a function with the module `name`, if the program ever imports it."""

    def register(patch: Function) -> None:
        def load_and_patch(load: Function, module: Any) -> None:
            load(module)
            # The program may have a file of its own by the name of a standard module.
            if module.__package__ or _is_standard(module.__spec__):
                patch(module)

        if name in sys.modules:
            patch(sys.modules[name])
        else:
            around_import(name, load_and_patch)

    return register


def around_import(name: str, hook: Function) -> None:
    """Have `hook(load, module)` load the module `name`, by calling `load(module)`."""
    _finder.hooks.setdefault(name, []).append(hook)


class _Finder:
    def __init__(self) -> None:
        self.hooks: dict[str, list[Function]] = {}
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.hooks:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if spec := finder.find_spec(name, path, target):
                vars(spec)["loader"] = _Loader(spec.loader, self.hooks[name])
                return spec
        return None


class _Loader:
    def __init__(self, real: Any, hooks: list[Function]) -> None:
        self._real, self._hooks = real, hooks

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._real
        load = self._real.exec_module
        for hook in self._hooks:
            load = partial(hook, load)
        load(module)


def _is_standard(spec: ModuleSpec) -> bool:
    return not spec.has_location or str(spec.origin).startswith(vars(sys)["_stdlib_dir"])


_finder = _Finder()
