"""Keeps a dead or frozen Redis from slowing every request by its timeout."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUT = 0.25
_REST_SECONDS = 2.0


class Breaker:
    def __init__(self, name: str) -> None:
        self._name = name
        self._resting_until = 0.0

    def attempt(self, call: Callable[[], T], otherwise: T) -> T:
        """After a failure, give `otherwise` at once for a while, without calling."""
        if time.monotonic() < self._resting_until:
            return otherwise
        try:
            return call()
        except Exception as error:
            self._resting_until = time.monotonic() + _REST_SECONDS
            logger.warning("%s is unavailable: %s: %s", self._name, type(error).__name__, error)
            return otherwise
