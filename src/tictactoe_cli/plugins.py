"""Finds the sinks and endings that other packages add.

Reading package metadata is slow, so built-in names never come here.
"""

from collections.abc import Callable
from typing import Any

from .errors import PluginError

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
            raise PluginError(f"{broken}: {type(error).__name__}: {error}") from error
        if not callable(plugin):
            raise PluginError(f"{broken}: it is not callable")
        return plugin
    return None


def plugin_failure(name: str, error: Exception) -> PluginError:
    return PluginError(f"the plug-in {name!r} failed: {type(error).__name__}: {error}")
