"""All that runs a program: `capture`, `drive`, tapes and `ttt record`, and what they stand on."""
