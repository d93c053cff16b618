"""Finds the sinks and endings that other packages add, and says where one went wrong.

Reading package metadata is slow, so the names that no plug-in can take never come here.
"""

import sys
from collections.abc import Callable
from functools import partial
from types import CodeType
from typing import Any

from ..errors import PluginError

SINKS = "ttt.sinks"
ENDINGS = "ttt.effects"


def plugin_names(group: str) -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=group).names)


def load_plugin(group: str, name: str) -> Callable[..., Any] | None:
    """The callable registered as `name`, or None if there is none."""
    from importlib.metadata import entry_points

    for entry in entry_points(group=group, name=name):
        package = entry.dist.name if entry.dist else entry.module
        broken = f"the plug-in {name!r} from {package} ({entry.value}) is broken"
        try:
            plugin: object = entry.load()
        except Exception as error:
            raise PluginError(f"{broken}{place_and_cause(error)}") from error
        if not callable(plugin):
            raise PluginError(f"{broken}: it is not callable")
        return plugin
    return None


def plugin_failure(name: str, error: BaseException, plugin: object = None) -> PluginError:
    """If `error` never passed through the code of `plugin`, its place is where that begins."""
    return PluginError(f"the plug-in {name!r} failed{place_and_cause(error, code_of(plugin))}")


def code_of(function: object) -> CodeType | None:
    """The code that a call runs, also for a partial or a callable object."""
    while isinstance(function, partial):
        function = function.func
    return getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)


def place_and_cause(error: BaseException, code: CodeType | None = None) -> str:
    """The place and the cause. The place is the last line that ran in the plug-in's own file."""
    from traceback import walk_tb

    cause = str(error)
    places = [(code.co_filename, code.co_firstlineno)] if code else []
    for frame, line in walk_tb(error.__traceback__):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package != __package__.partition(".")[0] and package not in sys.stdlib_module_names:
            places.append((frame.f_code.co_filename, line))
    places = [place for place in places if place[0] == places[0][0]]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places, cause = [(error.filename, error.lineno)], error.msg
    where = " at {}, line {}".format(*places[-1]) if places else ""
    return f"{where}: {type(error).__name__}: {cause}"
