"""The values are those of xterm's control sequences, under Mouse Tracking."""

import pytest

from tictactoe_cli.programs.driver.mouse import WHEEL_DOWN, Gesture


@pytest.mark.parametrize(
    ("modes", "button", "report"),
    [
        ({9}, 0, b"\x1b[M \x85#"),
        ({1000}, 2, b'\x1b[M"\x85#\x1b[M#\x85#'),
        ({1000, 1005}, WHEEL_DOWN, b"\x1b[Ma\xc2\x85#"),
        ({1002, 1006}, 1, b"\x1b[<1;101;3M\x1b[<1;101;3m"),
        ({1003, 1006}, WHEEL_DOWN, b"\x1b[<35;101;3M\x1b[<65;101;3M"),
        ({1000, 1015}, 0, b"\x1b[32;101;3M\x1b[35;101;3M"),
        ({1000, 1016}, 0, b"\x1b[<0;1005;50M\x1b[<0;1005;50m"),
    ],
)
def test_each_protocol(modes, button, report):
    assert Gesture(button).report(modes, [(100, 2)]) == report


@pytest.mark.parametrize(
    ("modes", "button", "cause"),
    [({1006}, 0, "not asked"), ({9}, WHEEL_DOWN, "nothing else"), ({1000}, 0, "223 columns")],
)
def test_what_a_protocol_cannot_say(modes, button, cause):
    with pytest.raises(ValueError, match=cause):
        Gesture(button).report(modes, [(300, 0)])


@pytest.mark.parametrize(
    ("tracking", "events"),
    [(1000, "0;1;1M 0;3;2m"), (1002, "0;1;1M 32;2;1M 32;3;2M 0;3;2m")],
)
def test_a_drag_reports_the_moves_that_were_asked_for(tracking, events):
    report = Gesture().report({tracking, 1006}, [(0, 0), (2, 1)])
    assert report.decode().split("\x1b[<")[1:] == events.split()
