"""The `ttt` command. Each subcommand parses, calls and prints."""
