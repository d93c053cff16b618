"""What consumes frames: one file or folder for each format. Nothing here knows the game."""
