"""Work that several threads want, and that only one should do."""

from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Once(Generic[Result]):
    """Unlike `cache` alone, makes a second caller wait for the first one's result."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._work = cache(work)
        self._lock = Lock()

    def __call__(self) -> Result:
        with self._lock:
            return self._work()

    def forget(self) -> None:
        """Let go of the result."""
        self._work.cache_clear()
