"""Finds the theme that a user or a tape names: a built-in one, or one in a file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import OptionError
from ..errors.messages import option_name
from ..errors.wording import nearest
from .theme import THEMES, Theme, name_key


class Catalogue(NamedTuple):
    """A file of several themes, such as vhs's themes.json or Windows Terminal's settings."""

    path: Path
    schemes: dict[str, Mapping[str, Any]]
    """The keys and values of each theme, by its name."""

    @property
    def names_by_key(self) -> dict[str, str]:
        return {name_key(name): name for name in self.schemes}

    def get(self, name: str) -> Theme | None:
        """The exact name comes first: vhs has two themes called "TokyoNight" and "tokyonight"."""
        from .theme_file import theme_in_file

        found = name if name in self.schemes else self.names_by_key.get(name_key(name))
        return None if found is None else theme_in_file(self.schemes[found], self.path)


def find_theme(theme: str | os.PathLike[str] | Theme) -> Theme:
    """A built-in theme by its name, the theme in a file, or one of several as "FILE:NAME"."""
    found = find_themes(theme)
    if isinstance(found, Catalogue):
        example = f"{found.path}:{next(iter(found.schemes))}"
        raise OptionError(
            f"{found.path} has {len(found.schemes)} themes; add the name of one after a colon, "
            f"as in {example!r}"
        )
    return found


def find_themes(theme: str | os.PathLike[str] | Theme) -> Theme | Catalogue:
    """As `find_theme`, but a file of several themes is given whole, for a tape to pick from."""
    if isinstance(theme, Theme):
        return theme
    text = os.fspath(theme)
    is_path = not isinstance(theme, str) or os.sep in text
    if name_key(text) in THEMES.names_by_key and not is_path:
        return THEMES[THEMES.names_by_key[name_key(text)]]
    file, _, name = text.rpartition(":")
    if name and _exists(file) and not _exists(text):
        catalogue = _read_catalogue(Path(file))
        if found := catalogue.get(name):
            return found
        nearest = _nearest(name, catalogue.names_by_key)
        raise OptionError(f"{file} has no theme {name!r}; the nearest is {nearest!r}")
    if is_path or Path(text).suffix or _exists(text):
        catalogue = _read_catalogue(Path(text))
        first, *others = catalogue.schemes
        return (None if others else catalogue.get(first)) or catalogue
    raise OptionError(
        f"unknown theme {text!r}; the nearest is {_nearest(text, THEMES.names_by_key)!r}. "
        "`ttt formats` lists the built-in themes. You can also give the path of a theme file"
    )


def tape_theme(stated: str | Mapping[str, Any], catalogue: Catalogue | None = None) -> Theme:
    """The theme that `Set Theme` means: its JSON, a name in `catalogue` or of ours, or a file."""
    if not stated:
        return THEMES["vhs"]
    if not isinstance(stated, str):
        from .theme_file import theme_from

        return theme_from(stated, base=THEMES["vhs"])
    if found := catalogue and catalogue.get(stated):
        return found
    is_file = os.sep in stated or _exists(stated.partition(":")[0])
    if is_file or name_key(stated) in THEMES.names_by_key:
        return find_theme(stated)
    known = THEMES.names_by_key | (catalogue.names_by_key if catalogue else {})
    where = f"neither built in nor in {catalogue.path}" if catalogue else "not built in"
    raise OptionError(
        f"the theme {stated!r} is {where} (the nearest name is {_nearest(stated, known)!r}). "
        f"Give a file that has it with {option_name('theme', 'FILE')}, such as themes.json from "
        "vhs's repository, or write its colours as JSON after Set Theme",
        option="theme",
    )


def _read_catalogue(path: Path) -> Catalogue:
    from .theme_file import read_schemes

    numbered = enumerate(read_schemes(path), 1)
    return Catalogue(path, {str(scheme.get("name", number)): scheme for number, scheme in numbered})


def _nearest(name: str, names_by_key: Mapping[str, str]) -> str:
    key = nearest(name_key(name), names_by_key, cutoff=0)
    return names_by_key[key]


_exists = os.path.exists  # which never raises, as `Path.exists` can
