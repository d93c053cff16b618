"""A batch: name each game, render what is not up to date, write it, and make the gallery."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ..animations.options import ShowOptions
from ..errors import ExportError, OptionError, TttError, cause_of, warn
from ..frames.timing import Timing
from ..game.game import Game
from ..sinks.export import check_formats
from ..sinks.options import ExportOptions
from ..storage.writing import write_files
from .duplicates import Seen
from .encoding import film
from .executors import Workers
from .file_names import name_for
from .gallery import Gallery
from .output_folder import Folder
from .settings import Recipe
from .worker import Rendered, render_game


class FailedGameError(ExportError):
    def __init__(self, game: Game, cause: str) -> None:
        super().__init__(game, cause)
        self.game, self.cause = game, cause

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.game.source, f"game {self.game.index}", self.cause]))


class Outcome(NamedTuple):
    game: Game
    written: int
    """How many bytes: none if its files were up to date."""
    error: TttError | None = None


@dataclass
class _Task:
    game: Game
    name: str
    twin: str
    """The first game that gives the same files, which may be this one."""
    fingerprint: bytes
    formats: list[str]
    """Those whose files are not up to date."""
    future: Future[Rendered] | None = None


class Batch:
    """Only this process touches the folder, and in the games' order, whoever does the work."""

    def __init__(
        self,
        folder: Path,
        formats: Iterable[str],
        staging: ShowOptions,
        exporting: ExportOptions,
        inputs: Sequence[Path] = (),
    ) -> None:
        self._formats = _checked(formats, staging, exporting)
        self._recipe = Recipe.of(staging, exporting)
        self.folder = Folder(folder, inputs)
        self._gallery = Gallery(self._formats, staging, exporting)
        self._seen = Seen()

    def run(self, games: Iterable[Game], workers: Workers) -> Iterator[Outcome]:
        """The outcome of each game, in their order. The gallery is written after the last."""
        under_way: deque[_Task] = deque()
        try:
            for game in games:
                under_way.append(self._begin(game, workers))
                if len(under_way) >= workers.in_flight:
                    yield self._finish(under_way.popleft(), workers)
            while under_way:
                yield self._finish(under_way.popleft(), workers)
            if self._gallery:
                write_files({self.folder.gallery: self._gallery.page()})
        except (BrokenExecutor, CancelledError):
            raise ExportError(
                "the workers were stopped; run the batch again, and it goes on from here"
            ) from None
        finally:
            for task in under_way:
                if task.future:
                    task.future.cancel()
            self._gallery.close()
            self._seen.close()

    def _begin(self, game: Game, workers: Workers) -> _Task:
        name, fingerprint = name_for(game, self._seen), self._recipe.fingerprint(game)
        stale = [f for f in self._formats if not self.folder.current(f"{name}.{f}", fingerprint)]
        task = _Task(game, name, self._seen.first_with(fingerprint, name), fingerprint, stale)
        # Agents repeat themselves, and a repeat is copied from the first game like it.
        if task.twin == name and stale:
            task.future = workers.executor.submit(render_game, game, stale, self._recipe)
        return task

    def _finish(self, task: _Task, workers: Workers) -> Outcome:
        try:
            files, warnings = self._rendered(task, workers)
        except (BrokenExecutor, CancelledError):
            raise
        except Exception as error:
            failure = FailedGameError(task.game, cause_of(error))
            failure.__cause__ = error
            return Outcome(task.game, 0, failure)
        for warning in warnings:
            warn(str(warning), type(warning))
        named = {f"{task.name}.{format}": data for format, data in files.items()}
        self.folder.write(named, task.fingerprint)
        self._gallery.add(task.game, task.name)
        return Outcome(task.game, sum(map(len, files.values())))

    def _rendered(self, task: _Task, workers: Workers) -> Rendered:
        if task.future:
            return task.future.result()
        copies = {
            format: data
            for format in task.formats
            if (data := self.folder.current(f"{task.twin}.{format}", task.fingerprint))
        }
        if len(copies) == len(task.formats):
            return Rendered(copies, [])
        return workers.executor.submit(render_game, task.game, task.formats, self._recipe).result()


def _checked(formats: Iterable[str], staging: ShowOptions, exporting: ExportOptions) -> list[str]:
    """A trial on the empty board finds what would fail every game, such as a bad font."""
    wanted = list(dict.fromkeys(filter(None, (f.strip().lstrip(".").lower() for f in formats))))
    if not wanted:
        raise OptionError("a batch needs a format, such as gif")
    # Without the options that may name a moment, which only the real games have.
    film(Game(), wanted, staging, replace(exporting, at=None, timing=Timing()))
    check_formats(wanted, exporting)
    return wanted
