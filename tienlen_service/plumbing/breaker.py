"""A circuit breaker, so that a dead or frozen Redis does not add its timeout to every request."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

TIMEOUT = 0.25
_OPEN_SECONDS = 2.0


class Breaker:
    def __init__(self, name: str) -> None:
        self._name = name
        self._open_until = 0.0

    def attempt(self, call: Callable[[], T], otherwise: T) -> T:
        """The result of `call`, or `otherwise` if it fails or a recent call has failed."""
        if time.monotonic() < self._open_until:
            return otherwise
        try:
            return call()
        except Exception as error:
            self._open_until = time.monotonic() + _OPEN_SECONDS
            logger.warning("%s is unavailable: %s: %s", self._name, type(error).__name__, error)
            return otherwise
