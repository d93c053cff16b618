"""Boards however they are written: their signs, their drawings and the names of their squares."""
