"""Whether this process has requests to answer, for work that should wait until it has none."""

import threading


class Traffic:
    def __init__(self) -> None:
        self._requests = 0
        self._changed = threading.Condition()

    def enter(self) -> None:
        with self._changed:
            self._requests += 1

    def leave(self) -> None:
        with self._changed:
            self._requests -= 1
            if not self._requests:
                self._changed.notify_all()

    def wait_for_lull(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._requests)


traffic = Traffic()
