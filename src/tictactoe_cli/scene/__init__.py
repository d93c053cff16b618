"""What stands on the screen: layout, marks, the board, lettering and messages."""
