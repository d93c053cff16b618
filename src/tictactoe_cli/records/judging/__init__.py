"""Turns a game as it was written into a legal `Game`, or says why it is none."""
