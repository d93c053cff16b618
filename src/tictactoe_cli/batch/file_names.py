"""File names for games: the same in every run, harmless on every system, and never shared."""

import re
import unicodedata
from hashlib import sha256
from pathlib import PurePath

from ..game.game import Game
from .duplicates import DuplicateIndex

_LONGEST_PART_BYTES = 60


def name_for(game: Game, duplicates: DuplicateIndex) -> str:
    """The source, the place in it, the id, and a digest that tells like-named files apart."""
    source = _slug(PurePath(game.source or "").stem) or "game"
    # Keep this scheme, or running a batch again in a stored folder would leave every file twice.
    facts = (game.first, game.moves, game.id, *filter(None, [game.start]))
    digest = sha256(ascii(facts).encode()).hexdigest()[:6]
    name = "-".join(filter(None, (source, f"{game.index:04}", _slug(game.id or ""), digest)))
    uses = duplicates.count(name)
    return name if uses == 1 else f"{name}_{uses}"


def _slug(text: str) -> str:
    """Letters and digits in one case and one form, because some file systems know no others."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text[:200]).casefold())
    return "-".join(words).encode()[:_LONGEST_PART_BYTES].decode(errors="ignore").rstrip("-")
