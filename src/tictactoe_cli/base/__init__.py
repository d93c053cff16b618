"""What any part may need, and what knows nothing of frames: files, patterns, plug-ins, signals."""
