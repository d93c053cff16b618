import pytest

from tictactoe_cli.frames.text import cell_columns, graphemes

FAMILY = "👩\u200d👩\u200d👧"


@pytest.mark.parametrize(
    "columns",
    [
        ["🇺🇦", "", "🇯🇵", "", "🇺"],
        ["a\u200d", "b"],
        ["a\u200d", "🚀", ""],
        ["🚀\u200d", "", "b"],
        ["র\u200d্", "য"],
        [FAMILY, "", "❤\ufe0f\u200d🔥", "", "👍🏽", "", "🏃🏽\u200d♀\ufe0f", ""],
        ["☰", "", "☰\ufe0e"],
        ["e\u0301", "1\ufe0f\u20e3", ""],
    ],
)
def test_what_stands_in_each_column(columns):
    assert graphemes("".join(columns)) == columns


@pytest.mark.parametrize(
    ("char", "columns"),
    [("a", 1), ("🇺", 1), ("🇺🇦", 2), (FAMILY, 2), ("a\u200db", 1), ("漢\u200db", 2)]
    + [(char, 0) for char in ("", "ab", "\u0301", "\x1b", "a\u200d\x1b", "a\u200dbc")],
)
def test_the_columns_of_a_cell(char, columns):
    assert cell_columns(char) == columns
