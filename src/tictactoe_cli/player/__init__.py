"""Watching any frames on a terminal, with pause and step: keys in, frames out."""
