"""`capture` and `drive`: one program, run without a shell."""
