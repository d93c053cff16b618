"""The `.frames` format: its lines, a reader and a writer."""
