import codecs
import json
import random
import tracemalloc

import pytest

from tictactoe_cli import read_games, show
from tictactoe_cli.errors import OptionError, RecordError
from tictactoe_cli.game.game import Forfeit, Game
from tictactoe_cli.records.options import ReadOptions
from tictactoe_cli.records.reading import as_game, read_game, scan

SAMPLES = {
    "a.txt": "# Zoë's game\nx-name: Zoë\nB2 A1\nC3\n",
    "a.json": '{\n "X": "Zoë",\n "moves": [[1, 1], {"row": 0, "col": 0}, "x(2,2)"]\n}\n',
    "a.jsonl": '{"players": ["Zoë", null], "actions": [4, 0, 8], "winner": "invalid"}\n',
    "a.csv": 'x name,moves\nZoë,"1. B2 A1 2. C3"\n',
    "a.tsv": "game\tturn\tX\trow\tcol\n7\t1\tZoë\t1\t1\n7\t2\t\t0\t0\n7\t3\t\t2\t2\n",
    "tags.txt": '[Event "Club"]\n[Player1 "Zoë"]\n\n1. b2 a1 2. c3 *\n',
    "boards.txt": "x-name: Zoë\n...\n.X.\n...\n\nO..\n.X.\n...\n\nO../.X./..X\n",
    "boards.csv": "X,a,b,c,d,e,f,g,h,i\nZoë,0,0,0,0,1,0,0,0,0\n"
    ",2,0,0,0,1,0,0,0,0\n,2,0,0,0,1,0,0,0,1",
    "boards.json": '{"X": "Zoë", "boards": ["....X....", "O...X....", ["O..", ".X.", "..X"]]}',
}
SAMPLE_GAME = Game(("B2", "A1", "C3"), x_name="Zoë")


@pytest.mark.parametrize("name", SAMPLES)
def test_however_a_file_is_saved_or_named(tmp_path, name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
        for newline in ("\n", "\r\n", "\r"):
            for path in (tmp_path / name, tmp_path / "log"):
                path.write_text(SAMPLES[name], encoding, newline=newline)
                (game,) = read_games(path)
                assert game == SAMPLE_GAME
                assert bool(game.warnings) == (encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_mostly_cyrillic_utf_16_needs_no_mark(tmp_path, encoding):
    path = tmp_path / "game.txt"
    path.write_text("# Найцікавіша гра сьогоднішнього вечора\nx-name: Олександра\nВ2 С3", encoding)
    assert read_game(path, ReadOptions()) == Game(("B2", "C3"), x_name="Олександра")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_long_log_may_have_its_first_accent_anywhere(tmp_path, encoding):
    path = tmp_path / "log.txt"
    for above in (2**15 - 12, 2**16 - 12, 2**16 - 11, 2**17):
        path.write_text(f"{'#' * above}\nx-name: Zoë\nB2", encoding, newline="\r\n")
        assert read_game(path, ReadOptions()).x_name == "Zoë"


@pytest.mark.parametrize("damage", [b"\xe9", b"\xd0", b"\x81", b"\xe2\x9c"])
@pytest.mark.parametrize(
    ("name", "header", "row"),
    [("a.jsonl", b"", b'{"X": "%b", "moves": ["B2"]}\n'), ("a.csv", b"X,moves\n", b"%b,B2\n")],
)
def test_a_bad_byte_changes_no_other_line_and_its_own_is_named(tmp_path, name, header, row, damage):
    names = ["Żaneta".encode(), b"Al" + damage, "Renée 李".encode()]
    (tmp_path / name).write_bytes(header + b"".join(row % name for name in names))
    before, damaged, after = read_games(tmp_path / name)
    assert (before.x_name, after.x_name) == ("Żaneta", "Renée 李")
    assert before.warnings == after.warnings == ()
    assert str(*damaged.warnings).startswith(f"line {3 if header else 2} is not UTF-8")


def test_a_log_that_is_cut_inside_a_letter_loses_only_its_last_game(tmp_path):
    line = '{"X": "Żaneta", "moves": ["B2"]}\n'.encode()
    (tmp_path / "a.jsonl").write_bytes(line + line[:8])
    game, error = scan(tmp_path / "a.jsonl", ReadOptions())
    assert (game.x_name, game.warnings, error.place) == ("Żaneta", (), "line 2, column 7")


@pytest.mark.parametrize("zeros", [1, 512])
def test_zeros_that_a_crash_left_do_not_make_a_log_binary(tmp_path, zeros):
    (tmp_path / "a.jsonl").write_bytes(b'["B2"]\n["A1", ' + bytes(zeros) + b'\n["C3"]\n')
    first, error, last = scan(tmp_path / "a.jsonl", ReadOptions())
    assert (first.moves, error.place, last.moves) == (("B2",), "line 2, column 8", ("C3",))


def test_a_stray_byte_anywhere_costs_one_game_at_most(tmp_path):
    log = '{"X": "Żaneta", "moves": ["B2"]}\n'.encode() * 2
    for at in range(len(log)):
        for stray in (b"\0", b"\xe9"):
            (tmp_path / "a.jsonl").write_bytes(log[:at] + stray + log[at:])
            assert Game(("B2",), x_name="Żaneta") in scan(tmp_path / "a.jsonl", ReadOptions())


def test_a_json_document_may_stand_below_comments(tmp_path):
    (tmp_path / "a.json").write_text('// Exported\n\n# today\n[["B2"],\n ["D4"]]')
    game, error = scan(tmp_path / "a.json", ReadOptions())
    assert (game.moves, error.place) == (("B2",), "line 5, column 3")


def test_a_game_that_lost_its_first_row_gets_a_warning(tmp_path):
    (tmp_path / "a.csv").write_text("game,turn,cell\nn/a,1,B2\n7,2,A1\n7,3,C3\n")
    _, rest = read_games(tmp_path / "a.csv")
    assert str(*rest.warnings).startswith("line 3, column 3 (cell): turn starts at 2")


def test_windows_1252_is_read_by_whole_words(tmp_path):
    (tmp_path / "a.txt").write_text("B2 {„Spaß“ für 5 €}", "cp1252")  # ß“ alone is valid UTF-8
    assert read_game(tmp_path / "a.txt", ReadOptions()).captions == ((1, "„Spaß“ für 5 €"),)


def test_a_legacy_code_page_may_stand_in_a_comment_but_not_in_a_move(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes("# Гра\nB2".encode("cp1251"))
    assert read_game(path, ReadOptions()).warnings == ()
    path.write_bytes("В2 А1".encode("cp1251"))
    with pytest.raises(RecordError, match="save it as UTF-8"):
        read_game(path, ReadOptions())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "it is empty"),
        (codecs.BOM_UTF8 + b" \n", "it is empty"),
        (b"GIF89a\x10\x00\x10\x00\x80\x00\x00" * 3, "binary file"),
        (b"B2 " * 400_000, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_a_game(tmp_path, content, message):
    path = tmp_path / "game.txt"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(RecordError, match=f"game.txt: .*{message}"):
        list(read_games(path))


def test_skip_is_a_retry_by_the_same_player():
    game = as_game("B2 B2 D4 pass A1", ReadOptions(on_illegal="skip"))
    assert (game.board, len(game.warnings)) == ("O...X....", 3)


@pytest.mark.parametrize(
    ("text", "forfeit", "winner"),
    [
        ("B2 B2 A1", Forfeit("O", "B2", "taken"), "X"),
        ("B2 D4", Forfeit("O", "D4", "off the board"), "X"),
        ("B2 pass", Forfeit("O", "pass", "unreadable"), "X"),
        ("X:B2 X:A1", Forfeit("X", "A1", "out of turn"), "O"),
    ],
)
def test_a_forfeit_ends_the_game(text, forfeit, winner):
    game = as_game(text, ReadOptions(on_illegal="forfeit"))
    assert (game.moves, game.forfeit, game.result) == (("B2",), forfeit, winner)


def test_a_finished_game_cannot_be_forfeited():
    game = as_game("A1 A2 B1 B2 C1 X:C3", ReadOptions(on_illegal="forfeit"))
    assert (game.result, game.forfeit, game.warnings[0].kind) == ("X", None, "moves after the end")


def test_what_show_takes():
    options = ReadOptions()
    assert as_game("", options) == as_game([], options) == Game()
    assert as_game(iter(["b2", (0, 0)]), options) == Game(("B2", "A1"))
    assert as_game(SAMPLE_GAME, ReadOptions(first="O", seed=3)) == Game(
        SAMPLE_GAME.moves, "O", "Zoë", seed=3
    )
    for bad in (["B2", "B2"], Game(("B2", "B2"))):
        with pytest.raises(RecordError, match="move 2: B2 is already taken"):
            as_game(bad, options)
    with pytest.raises(RecordError, match="not None"):
        as_game(None, options)


def test_one_bad_game_stops_the_others_only_without_on_error(tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_text('["B2"]\n["B2", "B2"]\n{"moves": ["C3"], "reason": "timed out"}\n')
    with pytest.raises(RecordError, match="line 2, column 8"):
        list(read_games(path))
    errors = []
    games = list(read_games(path, on_error=errors.append))
    assert ([game.index for game in games], len(errors)) == ([1, 3], 1)
    assert "timed out" in list(show(games[1]))[-1].text

    assert read_game(path, ReadOptions(), 3) == games[1]
    with pytest.raises(RecordError, match="there is no game 4; the last is game 3"):
        read_game(path, ReadOptions(), 4)
    with pytest.raises(RecordError, match="holds several games"):
        read_game(path, ReadOptions())
    with pytest.raises(OptionError, match="unknown keyword 'bass'"):
        read_games(path, bass=0)


@pytest.mark.parametrize(
    ("name", "header", "line"),
    [
        ("log.jsonl", "", '{{"id": {0}, "note": "{1}", "moves": [4, 0]}}\n'),
        ("log.csv", "game,note,cell\n", "{0},{1},0\n"),
    ],
)
def test_a_log_is_streamed(tmp_path, name, header, line):
    path = tmp_path / name
    path.write_text(header + "".join(line.format(n, "x" * 10_000) for n in range(500)))
    next(read_games(path))  # imports are not the reader's memory
    tracemalloc.start()
    count = sum(1 for _ in read_games(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 500
    assert peak < path.stat().st_size / 4


PIECES = [
    *"\n\r\t ,;:[]{}()\"'#-.?\\\0\ufeffXO0139",
    *["B2", "Б", "1-0", "null", "1e999", "9" * 5000, "\\ud800", "[[", "moves", "row", "first: "],
    *["board: ", "X.O/.X./..O", "{so", "|"],
]


@pytest.mark.parametrize("name", SAMPLES)
def test_any_bytes_give_legal_games_or_our_own_error(tmp_path, name):
    rng = random.Random(name)
    path = tmp_path / name
    outcomes = set()
    for _ in range(100):
        data = bytearray(rng.choice([SAMPLES[name], *SAMPLES.values()]).encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data) + 1)
            noise = rng.choice(
                [rng.choice(PIECES).encode(), rng.randbytes(2), data[at // 2 :], b""]
            )
            data[at : at + rng.choice([0, 1, 5])] = noise
        path.write_bytes(data)
        options = ReadOptions(
            per_line=rng.random() < 0.2,
            layout=rng.choice([None, None, "numpad"]),
            on_illegal=rng.choice(["error", "skip", "forfeit"]),
        )
        found = list(scan(path, options))
        assert found, data
        for game in found:
            outcomes.add(isinstance(game, RecordError))
            if isinstance(game, Game):
                assert game.board.count(".") == (game.start or "." * 9).count(".") - len(game.moves)
    assert outcomes == {True, False}


def test_the_tournament_gives_its_own_cells_and_winners(corpus):
    path = corpus / "llm-tournament.jsonl"
    records = map(json.loads, path.read_text().splitlines())
    for game, record in zip(read_games(path), records, strict=True):
        assert game.moves == tuple(f"{'ABC'[m['col']]}{m['row'] + 1}" for m in record["moves"])
        assert game.result == ("unfinished" if "invalidReason" in record else record["winner"])
        assert (game.id, game.reason) == (record["matchId"], record.get("invalidReason"))
        assert game.o_name == record.get("O", record.get("oModel"))


def test_python_callers_are_advised_of_keywords_and_not_of_flags(tmp_path):
    with pytest.raises(RecordError, match=r"base=0 or base=1\nGive that .* read_games") as error:
        show([4, 1, 8])
    assert error.value.option == "base"
    (tmp_path / "game.txt").write_text("B2 B2")
    with pytest.raises(RecordError, match='use on_illegal="skip" or on_illegal="forfeit"'):
        list(read_games(tmp_path / "game.txt"))
    with pytest.raises(OptionError, match="the path of a file, not a list; show takes"):
        read_games(["B2", "A1"])
