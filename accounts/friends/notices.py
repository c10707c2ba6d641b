"""The feed's events about friends. They go to no mailbox or phone, as any stranger may ask."""

from accounts.friends.services import ACCEPTED, REQUESTED
from accounts.notices.kinds import Subject, kind
from accounts.notices.models import Notice


@kind(REQUESTED, Subject.ACCOUNT, channels=[])
def requested(notice: Notice) -> None:
    """Another player asks to be the reader's friend."""


@kind(ACCEPTED, Subject.ACCOUNT, channels=[])
def accepted(notice: Notice) -> None:
    """Another player has accepted the reader's request."""
