"""The command's entry point."""

import gc
import logging
import os
import sys
from contextlib import suppress


def start() -> None:
    # Imports make many objects and no garbage, and looking for it slows a short command by a fifth.
    gc.set_threshold(50_000)
    # Our workers fill the cores, and NumPy's own threads would spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Where colorama is installed, Numba starts it, and it writes to the terminal despite NO_COLOR.
    os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
    notices = logging.getLogger("ownwords")  # such as that it is compiling
    notices.setLevel(logging.INFO)
    notices.addHandler(logging.StreamHandler())
    notices.propagate = False
    from ownwords.cli.app import INTERRUPTED, main

    try:
        main()
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(INTERRUPTED)  # an orderly exit would wait for a worker that is in a solver
        raise
    finally:
        gc.freeze()  # nor is it worth looking on the way out


if __name__ == "__main__":
    start()
