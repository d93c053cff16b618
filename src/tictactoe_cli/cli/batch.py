"""`ttt render --out-dir`: runs a batch, with a progress bar and a summary."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from ..animations.options import ShowOptions
from ..batch.executors import dask_cluster, local_processes
from ..batch.runner import Batch
from ..errors import RecordError, TttError
from ..game.game import Game
from ..game.standings import Tally
from ..records.reading import good_games
from ..records.selection import Found
from ..sinks.options import ExportOptions
from ..wording import counted, file_size
from .messages import tell
from .notices import NO_MATCH, Errors
from .outputs import BatchOptions
from .progress import ProgressBar


def run_batch(
    find_games: Callable[[], Iterator[Found]],
    batching: BatchOptions,
    staging: ShowOptions,
    exporting: ExportOptions,
    inputs: Sequence[Path],
    quiet: bool,
) -> None:
    started = time.monotonic()
    batch = Batch(batching.folder, batching.formats, staging, exporting, inputs)
    bar = ProgressBar()
    tally, errors, amounts = Tally(), Errors(), Counter[str]()

    def report(error: TttError) -> None:
        bar.clear()
        errors.tell(error)

    engine = (
        dask_cluster(batching.scheduler) if batching.scheduler else local_processes(batching.jobs)
    )
    with engine as workers, closing(bar):
        if sys.stderr.isatty() and not quiet:
            # A pipe can be read only once, so its games are not counted first.
            countable = all(path.is_file() and path.parent != Path("/dev") for path in inputs)
            bar.open(sum(isinstance(game, Game) for game in find_games()) if countable else None)
        for game, written, error in batch.run(good_games(find_games(), report), workers):
            if error:
                report(error)
            else:
                tally.add(game)
                amounts.update(rendered=bool(written), bytes=written)
            bar.advance()

    errors.tell_rest("`ttt check --json` lists the games that cannot be read")
    for kind, count in tally.warnings.most_common():
        game, notice = tally.examples[kind]
        more = f" (and {counted(count - 1, 'more game')})" if count > 1 else ""
        tell(f"Warning: {game.source}: game {game.index}: {notice}{more}")
    if not (tally.results or errors.count):
        raise RecordError(NO_MATCH)
    if tally.results and not quiet:
        summary = _summary(tally, amounts, errors.count, time.monotonic() - started)
        tell(f"{batch.folder.gallery}: {summary}")
    if errors.count:
        raise SystemExit(1)


def _summary(tally: Tally, amounts: Counter[str], failed: int, seconds: float) -> str:
    rendered = amounts["rendered"]
    up_to_date = tally.results.total() - rendered
    parts = [
        f"{counted(rendered, 'game')} rendered",
        rendered and f"{file_size(amounts['bytes'])} in {seconds:.1f} s",
        up_to_date and f"{up_to_date:,} up to date",
        failed and f"{failed:,} failed",
        *(f"numbers counted from {base}" for base in sorted(tally.bases)),
        *tally.legends,
    ]
    return ", ".join(str(part) for part in parts if part)
