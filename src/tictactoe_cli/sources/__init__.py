"""Frames from a cast, from saved output and from a running program."""
