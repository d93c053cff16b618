"""Frames of styled text, and what can be done with them. Nothing here knows the game."""
