"""One game as a person types it: headers, perhaps a board, and moves with captions."""
