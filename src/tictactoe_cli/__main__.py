"""`ttt`, and `python -m tictactoe_cli`."""

import gc


def main() -> None:
    # Modules stay for good and frames have no cycles, so the collector would sift them in vain.
    gc.set_threshold(100_000)
    from .cli.main import main

    try:
        main()
    finally:
        gc.freeze()  # nor need it sift them on the way out


if __name__ == "__main__":
    main()
