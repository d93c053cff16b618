"""Inline pictures (sixel, kitty's and iTerm2's), drawn in cells as half blocks.

A picture becomes ordinary cells, so it scrolls, is erased and is exported like text. Only data in
the stream is used, never a file that it names. This package is imported at the first picture.
"""
