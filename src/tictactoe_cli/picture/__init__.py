"""Cells as shapes and pixels. Every picture format draws with these."""
