"""`Animation`, and the edits of one: clips, masks, retiming, and the keys beneath the screen."""
