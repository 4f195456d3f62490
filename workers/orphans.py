"""A child process must not outlive a parent that was killed, holding its memory or its port."""

import os
import threading
import time


def end_with_parent(parent: int) -> None:
    """Nothing is lost by ending at once: every write that has been acknowledged is durable."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
