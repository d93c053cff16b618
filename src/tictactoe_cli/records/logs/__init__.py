"""Files with any number of games: JSON, tables, tagged games and transcripts of boards."""
