"""Animated GIF."""
