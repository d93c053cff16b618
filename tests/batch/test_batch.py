import json
import os
import pty
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import fontpkg_jetbrains_mono
import pyte
import pytest

from tictactoe_cli import render_batch
from tictactoe_cli.batch import executors
from tictactoe_cli.batch.duplicates import DuplicateIndex
from tictactoe_cli.batch.executors import InlineExecutor
from tictactoe_cli.batch.file_names import name_for
from tictactoe_cli.errors import ExportError, MissingGlyphWarning
from tictactoe_cli.game.game import Forfeit, Game
from tictactoe_cli.game.rules import CELL_NAMES

LOG = Path(__file__).parents[2] / "examples" / "agents.jsonl"
SIZE = (20, 9)
QUICK = ("--on-illegal", "skip", "--base", 0, "--size", "20x9")
OPENINGS = [[first, second] for first in CELL_NAMES for second in CELL_NAMES if first != second]


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


class Counting(InlineExecutor):
    jobs = 0

    def submit(self, *arguments):
        self.jobs += 1
        return super().submit(*arguments)


def test_a_batch_makes_the_files_that_a_single_render_does(ttt):
    result = ttt("render", LOG, *QUICK, "--out-dir", "all", "--format", "gif,cast", "--jobs", 1)
    ttt("render", LOG, *QUICK, "--game", 2, "--gif", "one.gif", "--cast", "one.cast")
    assert "all/index.html: 8 games rendered" in result.stderr
    assert "game 4: the record says 'draw'" in result.stderr
    for format in ("gif", "cast"):
        made = Path(f"all/agents-0002-ep-101-87e8ef.{format}")
        assert made.read_bytes() == Path(f"one.{format}").read_bytes()


def test_the_bytes_are_the_same_on_every_executor(tmp_path):
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(1, get_context("spawn")) as process:
        for name, executor in {"here": None, "threads": threads, "process": process}.items():
            render_batch(OPENINGS[:6], tmp_path / name, "gif,svg", executor=executor, size=SIZE)
    here = contents(tmp_path / "here")
    assert len(here) == 25
    assert here == contents(tmp_path / "threads") == contents(tmp_path / "process")


def test_only_what_is_not_up_to_date_is_rendered_again(tmp_path):
    def run(formats="cast", **options):
        return render_batch(OPENINGS[:4], tmp_path, formats, size=SIZE, **options)[:2]

    assert run() == (4, 0)
    whole = contents(tmp_path)
    assert run() == (0, 4)
    damaged, deleted, *_ = tmp_path.glob("*.cast")
    damaged.write_text("{")
    deleted.unlink()
    assert run() == (2, 2)
    assert contents(tmp_path) == whole
    assert run(theme="light") == run(lang="uk") == run("cast,txt", lang="uk") == (4, 0)


def test_a_repeated_game_is_copied(tmp_path):
    executor = Counting()
    render_batch(["B2", "A1", "B2", "x-name: a\nB2"], tmp_path, "cast", executor=executor)
    first, other, repeat, named = (path.read_bytes() for path in sorted(tmp_path.glob("*.cast")))
    assert executor.jobs == 3
    assert first == repeat not in (other, named)


def test_a_worker_hands_its_warnings_to_the_caller(tmp_path):
    games = [Game(x_name="𓀀"), Game(x_name="𓀁")]
    with ProcessPoolExecutor(1, get_context("spawn")) as elsewhere, pytest.warns() as caught:
        render_batch(games, tmp_path, "png", executor=elsewhere, size=(40, 20))
    assert [warning.category for warning in caught] == [MissingGlyphWarning] * 2


def test_windows_gets_no_more_processes_than_it_can_wait_for(monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(
        executors,
        "ProcessPoolExecutor",
        lambda jobs, *_, **__: asked.append(jobs) or InlineExecutor(),
    )
    with executors.local_processes(62):
        assert asked == [61]


def test_positions_have_names_of_their_own():
    games = [Game(), Game(start="X........"), Game(start="....X....")]
    assert len({name_for(game, DuplicateIndex()) for game in games}) == 3


def test_work_in_flight_is_bounded(tmp_path):
    ahead = []

    def games():
        for taken, moves in enumerate(OPENINGS[:12]):
            ahead.append(taken - len(list(tmp_path.glob("*.txt"))))
            yield moves

    render_batch(games(), tmp_path, "txt", executor=InlineExecutor(), in_flight=3, size=SIZE)
    assert max(ahead) == 2


def test_bad_games_are_reported_and_the_others_go_on(tmp_path):
    games = ["B2 B2", "B2", "B2 A1"]
    rendered, _, (unread, unmade) = render_batch(games, tmp_path, "txt", at="move 2")
    assert rendered == len(list(tmp_path.glob("*.txt"))) == 1
    assert "game 1: line 1, column 4" in str(unread)
    assert str(unmade).startswith("game 2: unknown marker 'move 2'")
    assert unmade.game.moves == ("B2",)


def test_a_bad_game_makes_the_exit_status_1(ttt):
    result = ttt("render", LOG, "--out-dir", "out", "--format", "txt", "--jobs", 1, *QUICK[2:])
    assert result.exit_code == 1
    assert "line 1, column 69" in result.stderr
    assert "7 games rendered" in result.stderr


def test_names_are_harmless_and_never_shared():
    ids = ["../x", "CON", "con", "<script>", "é" * 10_000, "\ud800\0", "a/b", "a\\b", None, None]
    duplicates = DuplicateIndex()
    given = [name_for(Game(id=id, source="../NUL.txt"), duplicates) for id in ids]
    assert len({name.casefold() for name in given}) == len(ids)
    for name in given:
        assert name.startswith("nul-0001-")
        assert name.replace("-", "").replace("_", "").isalnum()
        assert len(name.encode()) < 200


def test_somebody_elses_page_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("<h1>Home</h1>")
    with pytest.raises(ExportError, match="not a gallery"):
        render_batch(["B2"], tmp_path)
    assert contents(tmp_path) == {Path("index.html"): b"<h1>Home</h1>"}


def test_a_progress_bar_then_ctrl_c_then_the_rest(ttt, tmp_path):
    Path("log.jsonl").write_text(ttt("simulate", "--games", 3000).stdout)
    arguments = ["render", "log.jsonl", "--out-dir", "out", "--format", "cast", "--size", "20x9"]
    terminal, its_end = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "tictactoe_cli", *arguments, "--jobs", "2"],
        stderr=its_end,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "80"},
        start_new_session=True,
    )
    os.close(its_end)
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    try:
        while "/3000 " not in screen.display[0] or "-:--:--" in screen.display[0]:
            stream.feed(os.read(terminal, 4096))
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(30) == 130
    finally:
        process.kill()
    stream.feed(os.read(terminal, 65536))
    os.close(terminal)
    assert not "".join(screen.display).strip()
    assert not screen.cursor.hidden
    assert not list(tmp_path.rglob("*.part"))

    done = len(list(Path("out").glob("*.cast")))
    summary = ttt(*arguments, "--limit", done + 3, "--jobs", 1).stderr
    assert f"{done} up to date" in summary or f"{done - 1} up to date" in summary


@pytest.mark.filterwarnings("ignore:no font has")
@pytest.mark.exhaustive
def test_a_dask_cluster_that_loses_a_worker_and_cannot_see_our_files(ttt, tmp_path):
    distributed = pytest.importorskip("distributed")
    Path("log.jsonl").write_text("\n".join(map(json.dumps, OPENINGS)))
    font = fontpkg_jetbrains_mono.ROOT / "files" / "JetBrainsMono[wght].ttf"
    Path("mine.ttf").write_bytes(font.read_bytes())
    flags = ["log.jsonl", "--size", "20x9", "--font", "mine.ttf", "--window", "--x-name", "𓀀"]
    (tmp_path / "elsewhere").mkdir()

    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path / "dask"),
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        client.run(os.chdir, tmp_path / "elsewhere")
        doomed, *_ = client.run(os.getpid).values()
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "tictactoe_cli", "render", *flags]
        command += ["--out-dir", "cluster", "--scheduler", address]
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as batch:
            while not list(Path().glob("cluster/*.gif")) and batch.poll() is None:
                time.sleep(0.01)
            os.kill(doomed, signal.SIGKILL)
            assert len(list(Path().glob("cluster/*.gif"))) < len(OPENINGS) - 8
            assert batch.communicate(timeout=120)[1].count("Warning: no font has 𓀀") == 1
            assert batch.returncode == 0

    ttt("render", *flags, "--out-dir", "here", "--jobs", 1)
    assert len(list(Path().glob("here/*.gif"))) == len(OPENINGS)
    assert contents("cluster") == contents("here")


def test_an_address_that_is_none_is_refused_at_once(ttt):
    pytest.importorskip("distributed")
    result = ttt("render", "--moves", "B2", "--out-dir", "out", "--scheduler", "nonsense://")
    assert result.exit_code == 1
    assert "cannot reach a Dask scheduler at nonsense://" in result.stderr


def test_what_is_masked_is_in_no_file_and_no_name(tmp_path):
    texts = dict.fromkeys(["x_name", "o_name", "reason", "id", "source"], "by zq7")
    games = [
        Game(("B2",), captions=((1, "zq7 moved"),), **texts),
        Game(("B2",), forfeit=Forfeit("O", "zq7", "error"), reason="zq7"),
    ]
    render_batch(games, tmp_path, ["svg", "cast"], mask={r"zq\d": "someone"})
    files = contents(tmp_path)
    assert b"by someone" in files[Path("index.html")]
    assert [path for path, data in files.items() if b"zq7" in data + bytes(path)] == []
