"""The language of keys, and the one interpreter that carries it out on a driver."""
