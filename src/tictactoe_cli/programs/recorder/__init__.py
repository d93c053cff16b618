"""`ttt record`: turns what a person does in a terminal into a tape, and into frames."""
