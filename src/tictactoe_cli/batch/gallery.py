"""The gallery of a batch: one static page. Without its script, each card is still a link."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import PurePath
from urllib.parse import quote

from ..animations.options import ShowOptions
from ..base.storage.spool import SpooledList
from ..base.webpage import webpage
from ..errors.wording import abridged, counted
from ..frames.text import printable
from ..game.game import Game
from ..game.name_matching import folded
from ..sinks.options import ExportOptions
from ..sinks.registry import BUILT_IN, is_still
from .gallery_card import card
from .gallery_colours import css_colours

GENERATOR = '<meta name="generator" content="ttt gallery">'

_CARDS_GO_HERE = "<!-- cards -->\n"
_CARDS_IN_MEMORY = 200
_LONGEST_NAME = 80


class Gallery:
    def __init__(
        self, formats: Sequence[str], show_options: ShowOptions, export_options: ExportOptions
    ) -> None:
        self._formats, self._look = formats, export_options
        self._annotate = show_options.annotate
        whole = [f for f in formats if show_options.storyboard or not is_still(f, export_options)]
        self._played = next((f for f in BUILT_IN if BUILT_IN[f].playable and f in whole), "")
        # The cards are most of the page. They wait on disk, so that memory stays flat.
        self.cards = SpooledList[str](_CARDS_IN_MEMORY)
        self._labels: dict[str, str] = {}
        """What each player is called here, by its folded name."""
        self._games_of: Counter[str] = Counter()
        self._sources: dict[str, None] = {}

    def add(self, game: Game, name: str) -> None:
        """Add a card for `game`, whose files are called `name`."""
        players = {"X": self._label(game.x_name), "O": self._label(game.o_name)}
        self._games_of.update(set(players.values()) - {""})
        source = _display_name(PurePath(game.source or "").name.strip("-"))
        self._sources[source] = None
        link = f"{quote(name)}.{self._played or self._formats[0]}"
        blunders = game.blunders if self._annotate else []
        self.cards.append(card(game, link, source, players, blunders))

    def page(self) -> Iterator[bytes]:
        sources = [source for source in self._sources if source]
        title = self._look.title or (sources[0] if len(sources) == 1 else "Tic-tac-toe")
        players = (
            f'<option value="{escape(label)}">{escape(label)} ({self._games_of[label]:,})</option>'
            for _, label in sorted(self._labels.items())
        )
        classes = {
            "annotated": self._annotate,
            "looping": self._look.loop,
            "one-source": len(sources) <= 1,
        }
        before, after = webpage(
            __package__,
            "gallery",
            generator=GENERATOR,
            title=escape(title),
            count=counted(len(self.cards), "game"),
            classes=" ".join(name for name, holds in classes.items() if holds),
            formats=escape(" ".join(self._formats)),
            played=self._played,
            colours=css_colours(self._look.theme),
            players="".join(players),
        ).split(_CARDS_GO_HERE)
        yield before.encode()
        yield from (f"{markup}\n".encode() for markup in self.cards)
        yield after.encode()

    def _label(self, name: str | None) -> str:
        """One label for each player: its first spelling, and never another player's."""
        if not name:
            return ""
        if (key := folded(name)) not in self._labels:
            label = _display_name(name)
            if not label or label in self._games_of:
                label += f" (player {len(self._labels) + 1})"
            self._labels[key] = label
            self._games_of[label] = 0
        return self._labels[key]


def _display_name(name: str) -> str:
    return abridged(printable(name), _LONGEST_NAME)
