"""DEC's private modes, by their numbers."""

ORIGIN = 6
"""Places are counted from the margins."""
CURSOR_KEYS, AUTOWRAP, CURSOR_SHOWN, SIDE_MARGINS, SYNCHRONISED = 1, 7, 25, 69, 2026
BRACKETED_PASTE = 2004
ALTERNATE_SCREEN_MODES = (47, 1047, 1049)
# At most one mode of each of these two sets is on: which events are reported, and in what form.
MOUSE_TRACKING = frozenset({9, 1000, 1002, 1003})
MOUSE_ENCODINGS = frozenset({1005, 1006, 1015, 1016})
INPUT_MODES = {BRACKETED_PASTE, *MOUSE_TRACKING, *MOUSE_ENCODINGS}
KEPT_MODES = {CURSOR_KEYS, ORIGIN, AUTOWRAP, CURSOR_SHOWN, SIDE_MARGINS, *INPUT_MODES}
"""Those that `Screen.modes` holds while they are on."""
