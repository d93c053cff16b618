"""What consumes frames: one file per format. Nothing here knows the game."""
