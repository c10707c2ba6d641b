"""The interface of a channel (mail, push or webhook), and the result of an attempt."""

from collections.abc import Coroutine, Sequence
from datetime import timedelta
from typing import Any, NamedTuple, TypeAlias

from django.db.models import QuerySet

from accounts.notices.models import Delivery


class Outcome(NamedTuple):
    """Of one attempt. With no `error`, it arrived."""

    error: str = ""
    status: int | None = None
    """What the other side answered, if it did."""
    final: bool = False
    """Whether trying again would be of no use."""
    retry_after: timedelta = timedelta()


Sending: TypeAlias = Coroutine[Any, Any, Outcome]
"""It may wait on the network for long, and never uses the database."""


class Carrier:
    def take(self, first: Delivery, due: QuerySet[Delivery]) -> QuerySet[Delivery]:
        """Which of a line's `due` deliveries go in the same attempt as `first`."""
        return due.filter(id=first.id)

    def prepare(self, deliveries: Sequence[Delivery]) -> Sending | None:
        """None if they are no longer wanted."""
        raise NotImplementedError

    def follow_up(self, delivery: Delivery, outcome: Outcome) -> None:
        """Called after the attempt has been recorded."""
