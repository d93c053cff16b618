"""The interactive game, on a whole screen or line by line."""
