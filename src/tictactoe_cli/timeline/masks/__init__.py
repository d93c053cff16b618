"""Masks: patterns whose matches are replaced in frames, in their outputs and in messages."""
