"""What the endings share: drawing finer than a cell, colours, motion, and the board in pieces."""
