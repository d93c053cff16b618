"""The real clock and the virtual one, behind one protocol."""
