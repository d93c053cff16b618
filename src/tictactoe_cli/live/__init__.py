"""The interactive game and the controls of a replay: keys in, frames out."""
