"""The adapter that puts the show on the game library's own engine."""
