"""The subcommands of `ttt`, a file each."""
