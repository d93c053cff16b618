"""Many games on an executor, and their gallery."""
