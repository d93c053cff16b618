"""Times in a capture are whole microseconds."""

from ..frames.frame import MAX_DURATION_MS

SECOND = 1_000_000
MAX_TIME = MAX_DURATION_MS * 1000
