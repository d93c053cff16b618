"""`ttt render --out-dir`: runs a batch, with a progress bar and a summary."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from ..animations.options import ShowOptions
from ..batch.executors import dask_cluster, local_processes
from ..batch.runner import Batch
from ..errors import RecordError
from ..errors.wording import counted, file_size
from ..game.game import Game
from ..game.standings import Tally
from ..records.reading import good_games
from ..records.selection import Found
from ..sinks.options import ExportOptions
from .flags.outputs import BatchOptions
from .messages import tell
from .progress import progress_bar
from .record_messages import NO_MATCH, Errors


def run_batch(
    find_games: Callable[[], Iterator[Found]],
    batch_options: BatchOptions,
    show_options: ShowOptions,
    export_options: ExportOptions,
    inputs: Sequence[Path],
    quiet: bool,
) -> None:
    started = time.monotonic()
    batch = Batch(batch_options.folder, batch_options.formats, show_options, export_options, inputs)
    tally, errors = Tally(), Errors()
    shows_bar = sys.stderr.isatty() and not quiet
    total = None
    # A pipe can be read only once, so its games are not counted first.
    if shows_bar and all(path.is_file() and path.parent != Path("/dev") for path in inputs):
        total = sum(isinstance(game, Game) for game in find_games())
    scheduler = batch_options.scheduler
    with (
        dask_cluster(scheduler) if scheduler else local_processes(batch_options.jobs) as workers,
        progress_bar("Rendering", total) if shows_bar else nullcontext(lambda _: None) as advance,
    ):
        for game, error in batch.run(good_games(find_games(), errors.tell), workers):
            if error:
                errors.tell(error)
            else:
                tally.add(game)
            advance(1)

    errors.tell_rest("`ttt check --json` lists the games that cannot be read")
    for kind, count in tally.warnings.most_common():
        game, notice = tally.examples[kind]
        more = f" (and {counted(count - 1, 'more game')})" if count > 1 else ""
        tell(f"Warning: {game.source}: game {game.index}: {notice}{more}")
    if not (tally.results or errors.count):
        raise RecordError(NO_MATCH)
    if tally.results and not quiet:
        summary = _summary(batch, tally, errors.count, time.monotonic() - started)
        tell(f"{batch.folder.gallery}: {summary}")
    if errors.count:
        raise SystemExit(1)


def _summary(batch: Batch, tally: Tally, failed: int, seconds: float) -> str:
    parts = [
        f"{counted(batch.rendered, 'game')} rendered",
        batch.rendered and f"{file_size(batch.bytes_written)} in {seconds:.1f} s",
        batch.up_to_date and f"{batch.up_to_date:,} up to date",
        failed and f"{failed:,} failed",
        *(f"numbers counted from {base}" for base in sorted(tally.bases)),
        *tally.legends,
    ]
    return ", ".join(str(part) for part in parts if part)
