"""What is particular to vhs: its dialect, its settings, its shells and its outputs."""
