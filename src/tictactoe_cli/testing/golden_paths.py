"""Where a test's goldens are, and which goldens belong to which test."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import takewhile
from pathlib import Path

import pytest

from .run_tracker import module_of

_LONGEST_BYTES = 100


def golden_path(test: pytest.Item, name: str | None = None) -> Path:
    """golden/<module>/<Class>.<test>[<parameters>].<name>.frames, beside the test's file."""
    stem = _stem(test) if name is None else f"{_stem(test)}.{_safe_name('', str(name), '')}"
    module = module_of(test)
    return module.parent / "golden" / module.stem / f"{stem}.frames"


def stored_goldens(tests: Iterable[pytest.Item]) -> dict[str, str]:
    """The goldens on disk of the modules of `tests`, each with the id of its test, or ""."""
    owners: dict[Path, dict[str, str]] = {}
    for test in tests:
        owners.setdefault(golden_path(test).parent, {})[_stem(test)] = test.nodeid
    return {
        str(path): next(filter(None, map(stems.get, _prefixes(path.name))), "")
        for folder, stems in owners.items()
        for path in folder.glob("*.frames")
    }


def orphaned_goldens(folder: Path, module_patterns: Sequence[str]) -> Iterator[str]:
    """The goldens of test modules that are gone from `folder`."""
    for path in folder.glob("golden/*/*.frames"):
        module = folder / f"{path.parent.name}.py"
        if any(map(module.match, module_patterns)) and not module.exists():
            yield str(path)


def _prefixes(file_name: str) -> list[str]:
    return [file_name[: dot.start()] for dot in re.finditer(r"\.", file_name)]


def _stem(test: pytest.Item) -> str:
    nodes = takewhile(lambda node: not isinstance(node, pytest.File), reversed(test.listchain()))
    function, bracket, parameters = ".".join([node.name for node in nodes][::-1]).partition("[")
    ids = _without_repeats(test, parameters.removesuffix("]").split("-")) if bracket else []
    return _safe_name(f"{function}[", "-".join(ids), "]") if ids else _safe_name(function, "", "")


def _without_repeats(test: pytest.Item, ids: list[str]) -> list[str]:
    """Plugins repeat a test by giving it one more parameter. Its repeats share one golden."""
    for name in test.callspec.params if hasattr(test, "callspec") else ():
        if name.startswith("__flakefinder_"):
            ids = ids[1:]  # its count comes first
        elif name == "__pytest_repeat_step_number":
            ids = ids[:-2]  # "1-3" comes last
    return ids


def _safe_name(before: str, text: str, after: str) -> str:
    """A file name that every system accepts, and that no other `text` gets.

    A digest makes up for what is replaced or cut off, and for capitals, which macOS and Windows
    do not tell from small letters.
    """
    exact = before + text + after
    safe = re.sub(r"[^\w.\[-]+", "_", before) + re.sub(r"[^\w.+=,-]+", "_", text) + after
    safe = safe.encode()[:_LONGEST_BYTES].decode(errors="ignore")
    if safe == exact and text.isascii() and text == text.lower():
        return exact
    return f"{safe}~{sha256(exact.encode(errors='surrogatepass')).hexdigest()[:8]}"
