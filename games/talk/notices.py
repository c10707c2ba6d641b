"""The feed event for a chat message."""

from accounts.notices.kinds import Subject, kind
from accounts.notices.models import Notice
from games.talk.services import MESSAGE


@kind(MESSAGE, Subject.GAME, channels=[])
def message(notice: Notice) -> None:
    """Only in the feed: another player wrote at the reader's table."""
