"""Runs a program on a pseudo-terminal, and a Python program on a virtual clock."""
