"""The game: its rules, perfect play, computer players and standings. Nothing here draws."""
