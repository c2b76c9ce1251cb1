"""The command's entry point."""

import gc


def start() -> None:
    # Imports make many objects and no garbage, and looking for it slows a short command by a fifth.
    gc.set_threshold(50_000)
    from ownwords.cli.app import main

    try:
        main()
    finally:
        gc.freeze()  # nor is it worth looking on the way out


if __name__ == "__main__":
    start()
