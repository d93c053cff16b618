"""`ttt`, and `python -m tictactoe_cli`."""

import gc


def main() -> None:
    # Collect garbage rarely: modules are never freed, and frames have no reference cycles.
    gc.set_threshold(100_000)
    from .cli.main import main

    try:
        main()
    finally:
        gc.freeze()  # skip the collection at exit


if __name__ == "__main__":
    main()
