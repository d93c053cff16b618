"""Terminal output to rows of cells, without I/O.

The references are xterm's "Control Sequences" and the VT510 manual. Where they leave room, or
terminals differ, this follows xterm.js, which the tests compare it with.
"""
