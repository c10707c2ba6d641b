"""The kinds of notice. Each app declares its own with `kind`, in its `notices.py`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from django.conf import settings
from django.db import models

from accounts.models.players import Player

if TYPE_CHECKING:
    from accounts.notices.models import Notice


class Subject(StrEnum):
    """What a notice is about. Each value names the column of `Notice` that says which one."""

    GAME = "game"
    TOURNAMENT = "tournament"
    CLUB = "club"
    SHEET = "sheet"
    WEBHOOK = "webhook"
    ACCOUNT = "player"
    ADDRESS = "address"
    """An email address. The mail goes there, even if it is unconfirmed or has unsubscribed."""


class Channel(models.TextChoices):
    WEBHOOK = "webhook"
    PUSH = "push"
    MAIL = "mail"


class News(NamedTuple):
    """A notice as a person reads it, in a mail or on a phone. It holds no hidden card."""

    title: str
    text: str
    path: str = ""
    """The page that it leads to."""
    small_print: str = ""
    """For mail only."""


Teller: TypeAlias = Callable[["Notice"], News | None]


@dataclass(frozen=True)
class Kind:
    name: str
    subject: Subject
    channels: Collection[Channel]
    news: Teller
    allowance: Callable[["Notice"], bool]
    gathered: bool
    in_feed: bool

    @property
    def optional(self) -> bool:
        """Whether unsubscribing stops its mails. It does not stop those about the account."""
        return self.subject in (Subject.GAME, Subject.TOURNAMENT, Subject.CLUB, Subject.SHEET)

    def may_mail(self, player: Player) -> bool:
        if Channel.MAIL not in self.channels or not settings.TIENLEN_MAIL_IS_SET_UP:
            return False
        if self.subject == Subject.ADDRESS:
            return True
        return player.wants_mail if self.optional else player.email_confirmed


KINDS: dict[str, Kind] = {}


def kind(
    name: str,
    subject: Subject,
    channels: Collection[Channel] = tuple(Channel),
    *,
    allowance: Callable[["Notice"], bool] = lambda _: True,
    gathered: bool = False,
    in_feed: bool = True,
) -> Callable[[Teller], Teller]:
    """Declares a kind, on the function that words it.

    That runs when a mail or a push would be sent, in the reader's language, and returns None if
    the notice is no longer news. `allowance` is asked once a notice whether it may go to a
    mailbox or a phone. Mails of `gathered` kinds wait a little, and go as one.

    A notice is also an event in its reader's feed, unless it is for an address, or not `in_feed`.
    """

    def declare(news: Teller) -> Teller:
        is_event = in_feed and subject != Subject.ADDRESS
        KINDS[str(name)] = Kind(str(name), subject, channels, news, allowance, gathered, is_event)
        return news

    return declare


def choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ").title()) for name in KINDS]


def webhook_types() -> list[str]:
    """What a webhook can ask for."""
    return [name for name, each in KINDS.items() if Channel.WEBHOOK in each.channels]
