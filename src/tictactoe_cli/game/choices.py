"""The values of the game's options. The flags list them without importing the rest of the game."""

# Each layout, with the base that it implies.
LAYOUTS = {"openspiel": 0, "pettingzoo": 0, "numpad": 1, "chess": None}
RESULTS = ("X", "O", "draw", "unfinished")
ON_ILLEGAL = ("error", "skip", "forfeit")
OVERLAYS = ("numbers", "threats", "values")
LANGUAGE_CODES = ("en", "uk")
