"""The feed event for a change to a player's chips."""

from accounts.ledger.services import CHIPS
from accounts.notices.kinds import Subject, kind
from accounts.notices.models import Notice


@kind(CHIPS, Subject.ACCOUNT, channels=[])
def chips(notice: Notice) -> None:
    """Only in the feed: an entry in the ledger that no game explains."""
