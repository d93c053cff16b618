"""A program's processes and its pseudo-terminal: starting them, and seeing what they wait for."""
