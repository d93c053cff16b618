from itertools import pairwise
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tictactoe_cli.testing import sequence_matching
from tictactoe_cli.testing.sequence_matching import matches

sequences = st.lists(st.integers(0, 6), max_size=80)


@given(sequences, sequences)
def test_matches_are_equal_items_in_order(old, new):
    found = matches(old, new)
    assert all(old[i] == new[j] for i, j in found)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(found))


@given(sequences, sequences, sequences)
def test_one_insertion_leaves_everything_else_matched(before, inserted, after):
    old, new = before + after, before + inserted + after
    assert len(matches(old, new)) == len(matches(new, old)) == len(old)


def test_scattered_insertions_in_a_loop_are_found():
    old = [0, 1, 2, 3] * 500
    new = old.copy()
    for place in range(1990, 0, -31):
        new.insert(place, new[place])
    assert len(matches(old, new)) == len(old)


def test_long_insertions_between_unique_items_are_found():
    old = list(range(300))
    new = [*old[:100], *["a"] * 500, *old[100:200], *["b"] * 500, *old[200:]]
    assert len(matches(old, new)) == len(old)


def test_work_grows_with_the_length_and_no_faster(monkeypatch):
    looks = []
    run_length = sequence_matching._run_length
    monkeypatch.setattr(
        sequence_matching, "_run_length", lambda *place: looks.append(1) or run_length(*place)
    )

    def work(length):
        looks.clear()
        matches(*(Random(seed).choices("abcd", k=length) for seed in (1, 2)))
        return len(looks)

    assert work(4000) < 5 * work(1000)
