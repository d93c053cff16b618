"""The language of keys and tapes, and the loop that carries it out on a driver."""
