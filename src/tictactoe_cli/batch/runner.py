"""A batch: name each game, render what is not up to date, write it, and make the gallery."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..base.storage.writing import write_files
from ..errors import ExportError, OptionError, TttError, cause_of, warn
from ..errors.messages import with_message_context
from ..game.game import Game
from ..sinks.encoding import encode_each
from ..sinks.options import ExportOptions
from ..sinks.request import ExportRequest
from ..timeline.masks import masked_look
from ..timeline.timing import Timing
from .duplicates import DuplicateIndex
from .executors import Workers
from .file_names import name_for
from .gallery import Gallery
from .masked_game import masked_game
from .output_folder import OutputFolder
from .settings import RenderSettings
from .worker import Rendered, render_game


class FailedGameError(ExportError):
    def __init__(self, game: Game, cause: str) -> None:
        super().__init__(game, cause)
        self.game, self.cause = game, cause

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.game.source, f"game {self.game.index}", self.cause]))


class _Task(NamedTuple):
    game: Game
    name: str
    fingerprint: bytes
    result: Callable[[], Rendered]
    """Waits for the files that were not up to date."""
    future: Future[Rendered] | None = None


class Batch:
    """Renders games into a folder. Workers only return bytes, which are written in order here."""

    def __init__(
        self,
        folder: Path,
        formats: Iterable[str],
        show_options: ShowOptions,
        export_options: ExportOptions,
        inputs: Sequence[Path] = (),
    ) -> None:
        self._formats = _checked_formats(formats, show_options, export_options)
        self._settings = RenderSettings.of(show_options, export_options)
        self._masks = export_options.timing.mask
        self.folder = OutputFolder(folder, inputs)
        self._gallery = Gallery(
            self._formats, show_options, masked_look(export_options, self._masks)
        )
        self._duplicates = DuplicateIndex()
        self.rendered = self.up_to_date = self.bytes_written = 0

    def run(
        self, games: Iterable[Game], workers: Workers
    ) -> Iterator[tuple[Game, TttError | None]]:
        """Each game in turn, with its error if it failed. The gallery is written after the last."""
        pending: deque[_Task] = deque()
        try:
            for game in games:
                pending.append(self._submit(game, workers.executor))
                if len(pending) >= workers.in_flight:
                    yield self._finish(pending.popleft())
            while pending:
                yield self._finish(pending.popleft())
            if self._gallery.cards:
                write_files({self.folder.gallery: self._gallery.page()})
        except (BrokenExecutor, CancelledError):
            raise ExportError(
                "the workers were stopped; run the batch again, and it continues from here"
            ) from None
        finally:
            for task in pending:
                if task.future:
                    task.future.cancel()
            self._duplicates.close()

    def _submit(self, game: Game, executor: Executor) -> _Task:
        name = name_for(masked_game(game, self._masks), self._duplicates)
        fingerprint = self._settings.fingerprint(game)
        original = self._duplicates.first_with(fingerprint, name)
        current = self.folder.current_files(name, self._formats, fingerprint)
        stale = [format for format in self._formats if format not in current]
        job = with_message_context(partial(render_game, game, stale, self._settings))
        if original == name and stale:
            future = executor.submit(job)
            return _Task(game, name, fingerprint, future.result, future)

        # Logs of agents have many equal games. Only the first is rendered, and the rest copy it.
        def copy() -> Rendered:
            copies = self.folder.current_files(original, stale, fingerprint)
            is_whole = len(copies) == len(stale)
            return Rendered(copies, []) if is_whole else executor.submit(job).result()

        return _Task(game, name, fingerprint, copy)

    def _finish(self, task: _Task) -> tuple[Game, TttError | None]:
        try:
            files, warnings = task.result()
        except (BrokenExecutor, CancelledError):
            raise
        except Exception as error:
            failure = FailedGameError(task.game, cause_of(error))
            failure.__cause__ = error
            return task.game, failure
        for warning in warnings:
            warn(str(warning), type(warning))
        self.folder.write(task.name, files, task.fingerprint)
        self._gallery.add(masked_game(task.game, self._masks), task.name)
        self.rendered += bool(files)
        self.up_to_date += not files
        self.bytes_written += sum(map(len, files.values()))
        return task.game, None


def _checked_formats(
    formats: Iterable[str], show_options: ShowOptions, export_options: ExportOptions
) -> list[str]:
    """Normalise `formats`, and render an empty board to find what would fail every game."""
    wanted = list(dict.fromkeys(filter(None, (f.strip().lstrip(".").lower() for f in formats))))
    if not wanted:
        raise OptionError("a batch needs a format, such as gif")
    request = ExportRequest(options=export_options, other_formats=wanted)
    # An empty board lacks the markers that `at` and `clip` may name.
    trial = replace(export_options, at=None, timing=Timing())
    encode_each(show_game(Game(), show_options), request.formats, trial)
    return wanted
