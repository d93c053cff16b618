"""`python -m tictactoe_cli` is `ttt`."""

from .cli.main import main

if __name__ == "__main__":
    main()
