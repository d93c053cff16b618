"""The effects, one to a file, and the running order that joins them into the show."""
