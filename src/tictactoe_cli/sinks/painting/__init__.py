"""Paints frames as pixels, for GIF, PNG, WebP and video: only what changed, each time."""
