"""Frames on a terminal, in real time."""
