"""One message names a flag in the command, and a keyword in Python."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from tictactoe_cli import export
from tictactoe_cli.errors import CaptureError, OptionError
from tictactoe_cli.errors.messages import in_command, option_name, with_message_context


@pytest.mark.parametrize(
    ("arguments", "flag", "keyword"),
    [
        (["font"], "--font", "font="),
        (["seconds", "N"], "--seconds N", "seconds=N"),
        (["base", 0], "--base 0", "base=0"),
        (["on_illegal", "skip"], "--on-illegal skip", 'on_illegal="skip"'),
        (["per_line", True], "--per-line", "per_line=True"),
        (["check", False], "--no-check", "check=False"),
        (["real_time", False], "--virtual-time", "real_time=False"),
    ],
)
def test_an_option_is_named_as_its_reader_types_it(arguments, flag, keyword):
    with in_command():
        assert option_name(*arguments) == flag
    assert option_name(*arguments) == keyword


def test_a_worker_process_words_its_messages_for_our_caller():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        with in_command():
            assert pool.submit(with_message_context(option_name), "seed").result() == "--seed"
        assert pool.submit(with_message_context(option_name), "seed").result() == "seed="


def test_an_error_carries_its_option_also_between_processes():
    with pytest.raises(OptionError) as caught:
        export([], "a.gif", font_size=1)
    assert pickle.loads(pickle.dumps(caught.value)).option == "font_size"
    assert pickle.loads(pickle.dumps(CaptureError("a", "b", option="seconds"))).option == "seconds"
