"""No child outlives the launcher, even when the launcher is killed outright."""

import os
import threading
from collections.abc import Callable


def exit_after(launcher_ends: Callable[[], object]) -> None:
    def watch() -> None:
        launcher_ends()
        # At once: every write is a transaction, and an unfinished job is run again.
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def exit_when_stdin_closes() -> None:
    """For a child whose stdin is a pipe that only the launcher holds."""
    exit_after(lambda: os.read(0, 1))
