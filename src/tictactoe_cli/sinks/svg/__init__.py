"""SVG, animated or still."""
