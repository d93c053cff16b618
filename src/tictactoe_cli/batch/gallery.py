"""The gallery of a batch: one static page. Without its script, each card is still a link."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path, PurePath
from string import Template
from tempfile import SpooledTemporaryFile
from urllib.parse import quote

from ..errors import ExportError
from ..frames.style import ANSI_NAMES
from ..frames.text import clip
from ..game.game import Game
from ..game.perfect import Blunder, blunders
from ..game.rules import CELL_NAMES, OPPONENT, winning_cells
from ..picture.theme import Theme, to_hex
from ..scene import story
from ..sinks.options import ExportOptions
from ..sinks.registry import BUILT_IN
from ..wording import counted

GENERATOR = '<meta name="generator" content="ttt gallery">'

_ASSETS = Path(__file__).parent / "assets"
_LONGEST_NAME = 80
_CARD_BYTES_IN_MEMORY = 200_000
_VERDICTS = {"X": "X wins", "O": "O wins", "draw": "Draw", "unfinished": "Unfinished"}


class Gallery:
    def __init__(
        self,
        formats: Sequence[str],
        moving: Sequence[str],
        exporting: ExportOptions,
        annotate: bool,
    ) -> None:
        """Of `formats`, those in `moving` are no stills."""
        self._formats, self._exporting, self._annotate = formats, exporting, annotate
        self._played = next((f for f in BUILT_IN if BUILT_IN[f].playable and f in moving), "")
        # The cards are most of the page. They wait on disk, so that memory stays flat.
        self._cards = SpooledTemporaryFile(_CARD_BYTES_IN_MEMORY)  # noqa: SIM115
        self._count = 0
        self._players: Counter[str] = Counter()
        self._sources: dict[str, None] = {}

    def __len__(self) -> int:
        return self._count

    def close(self) -> None:
        with suppress(OSError):
            self._cards.close()

    def add(self, game: Game, name: str) -> None:
        """Add a card for `game`, whose files are called `name`."""
        players = {
            "X": clip(game.x_name or "", _LONGEST_NAME),
            "O": clip(game.o_name or "", _LONGEST_NAME),
        }
        self._players.update(set(players.values()) - {""})
        source = clip(PurePath(game.source or "").name.strip("-"), _LONGEST_NAME)
        self._sources[source] = None
        link = f"{quote(name)}.{self._played or self._formats[0]}"
        faults = blunders(game) if self._annotate else []
        try:
            self._cards.write(f"{_card(game, link, source, players, faults)}\n".encode())
        except OSError as error:
            raise ExportError(f"cannot keep the gallery in a temporary file: {error}") from None
        self._count += 1

    def page(self) -> Iterator[bytes]:
        sources = [source for source in self._sources if source]
        title = self._exporting.title or (sources[0] if len(sources) == 1 else "Tic-tac-toe")
        options = (
            f'<option value="{escape(name)}">{escape(name)} ({count:,})</option>'
            for name, count in sorted(self._players.items())
        )
        classes = {
            "annotated": self._annotate,
            "named": bool(self._players),
            "one-source": len(sources) <= 1,
        }
        fields = {
            "generator": GENERATOR,
            "title": escape(title),
            "count": counted(len(self), "game"),
            "classes": " ".join(name for name, holds in classes.items() if holds),
            "formats": escape(" ".join(self._formats)),
            "played": self._played,
            "colours": _colours(self._exporting.theme),
            "style": _asset("gallery.css"),
            "script": _asset("gallery.js"),
            "players": "".join(options),
        }
        halves = _asset("gallery.html").split("$cards\n")
        before, after = (Template(half).substitute(fields).encode() for half in halves)
        yield before
        self._cards.seek(0)
        yield from self._cards
        yield after


def _card(
    game: Game, link: str, source: str, players: dict[str, str], faults: list[Blunder]
) -> str:
    data = {
        "result": game.result,
        "x": players["X"],
        "o": players["O"],
        "first": game.first,
        "moves": " ".join(game.moves),
        "id": clip(game.id or "", _LONGEST_NAME),
        "blunders": ",".join(f"{b.number} {b.player} {b.lost} {b.better}" for b in faults),
    }
    attributes = "".join(f' data-{key}="{escape(value)}"' for key, value in data.items() if value)
    names = "".join(
        f'<span class="player {mark}">{escape(name or mark)}</span>'
        for mark, name in players.items()
        if any(players.values())
    )
    reason = story.reason(game, "en")
    note = f'<span class="reason">{escape(reason)}</span>' if reason else ""
    return (
        f'<a class="card" href="{link}"{attributes}>{_board(game, faults)}'
        f'<span class="line"><b>{_VERDICTS[game.result]}</b>'
        f"<small><span>{escape(source)}</span> #{game.index}</small></span>{names}{note}</a>"
    )


def _board(game: Game, faults: list[Blunder]) -> str:
    """A path for each move, in their order, so that the page can replay them."""
    won = winning_cells(game.states[-1])
    faulty = {blunder.number for blunder in faults}
    paths = []
    for number, move in enumerate(game.moves, 1):
        mark = game.first if number % 2 else OPPONENT[game.first]
        cell = CELL_NAMES.index(move)
        x, y = 15 + 30 * (cell % 3), 15 + 30 * (cell // 3)
        if mark == "X":
            outline = f"M{x - 7} {y - 7}l14 14m0-14l-14 14"
        else:
            outline = f"M{x} {y - 8}a8 8 0 1 0 .01 0z"
        if number in faulty:
            paths.append(f'<circle cx="{x + 11}" cy="{y - 11}" r="1.8"/>')
        paths.append(f'<path class="{mark}{" won" if cell in won else ""}" d="{outline}"/>')
    return f'<svg viewBox="0 0 90 90" role="img" aria-label="{game.board}">{"".join(paths)}</svg>'


def _colours(theme: Theme) -> str:
    """The page wears the theme of its games."""
    ansi = dict(zip(ANSI_NAMES, theme.palette, strict=True))
    colours = {
        "paper": theme.background,
        "ink": theme.foreground,
        "x": ansi["red"],
        "o": ansi["blue"],
        "win": ansi["green"],
        "blunder": ansi["yellow"],
    }
    scheme = "light" if sum(theme.background) > sum(theme.foreground) else "dark"
    variables = (f"--{name}: {to_hex(rgb)};" for name, rgb in colours.items())
    return " ".join((f"color-scheme: {scheme};", *variables))


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
