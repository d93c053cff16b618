"""Frames from files: casts, saved output and `.frames` files."""
