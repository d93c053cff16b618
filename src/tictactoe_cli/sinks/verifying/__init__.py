"""Says how the files on disk differ from those that an export would write."""
