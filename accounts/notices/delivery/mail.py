"""Notices by mail: plain text, in the reader's language."""

import asyncio
import hashlib
import logging
import smtplib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Max, Min, QuerySet
from django.utils import translation
from django.utils.encoding import punycode

from accounts.notices.delivery.carrier import Carrier, Outcome, Sending
from accounts.notices.delivery.slots import MAILS
from accounts.notices.kinds import KINDS, News
from accounts.notices.models import Delivery, Notice
from accounts.services import links
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say

logger = logging.getLogger(__name__)

QUIET = timedelta(seconds=15)
"""Notices that share one mail wait until no other has come for this long."""
LONGEST_HOLD = timedelta(minutes=2)
"""They go all the same once the first has waited this long."""

_SIGN_IN_FIRST = 530
_LONGEST_LINE = 998
_senders = ThreadPoolExecutor(MAILS.total, "smtp")


class _Message(EmailMessage):
    def message(self, **options: Any) -> Any:
        """Python folds a header that is one long word right after its colon, which makes some
        DKIM signers fail. So headers get the longest line that RFC 5322 allows.
        """
        message = super().message(**options)
        message.policy = message.policy.clone(max_line_length=_LONGEST_LINE)
        return message


class Mail(Carrier):
    def take(self, first: Delivery, due: QuerySet[Delivery]) -> QuerySet[Delivery]:
        if not first.notice.kind.gathered:
            return super().take(first, due)
        gathered = {"notice__type__in": [kind.name for kind in KINDS.values() if kind.gathered]}
        waiting = Delivery.objects.filter(
            line=first.line, next_attempt_at__isnull=False, **gathered
        )
        came = waiting.aggregate(first=Min("created_at"), last=Max("created_at"))
        send_at = came["last"] and min(came["last"] + QUIET, came["first"] + LONGEST_HOLD)
        if send_at and send_at > clock.now():
            with writing():
                due.filter(**gathered).update(next_attempt_at=send_at, due_at=send_at)
            return due.none()
        return due.filter(**gathered)

    def prepare(self, deliveries: Sequence[Delivery]) -> Sending | None:
        """Written only now, as the address, the reader's choice or the game may have changed."""
        notices = [delivery.notice for delivery in deliveries]
        first = notices[0]
        if not first.kind.may_mail(first.player):
            return None
        with translation.override(first.player.language):
            told = [notice.kind.news(notice) for notice in sorted(notices, key=_order)]
            # Of several about one game, the last says all.
            latest = list({news.path: news for news in told if news}.values())
            return _send(_compose(first, latest, _message_id(deliveries))) if latest else None

    def follow_up(self, delivery: Delivery, outcome: Outcome) -> None:
        if outcome.error:
            logger.warning("Mail %s was not sent: %s", delivery.id, outcome.error)


def _order(notice: Notice) -> tuple[object, ...]:
    """One step can write two in the same millisecond, and then the later kind is the later news."""
    return notice.at, list(KINDS).index(notice.type)


def _message_id(deliveries: Sequence[Delivery]) -> str:
    """The same for every attempt at the same notices, so that a mailbox can drop a repeat."""
    digest = hashlib.sha256(b"".join(delivery.id.bytes for delivery in deliveries))
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return f"<{digest.hexdigest()[:32]}@{punycode(domain)}>"


def _compose(notice: Notice, told: Sequence[News], message_id: str) -> _Message:
    player, subject = notice.player, told[0].title
    parts = [say("Hello {username},", username=player.username), *map(_paragraph, told)]
    headers = {"Auto-Submitted": "auto-generated", "Message-ID": message_id}
    if more := len(told) - 1:
        subject = say("{title} (and {more} more)", title=subject, more=more)
    if notice.kind.optional:
        link = links.unsubscription(player)
        parts.append(say("To stop these mails:") + f"\n{link}")
        headers["List-Unsubscribe"] = f"<{link}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    # A title may hold a name that a player typed, and a header is one line.
    subject = " ".join(f"Tiến Lên: {subject}".split())
    body = "\n\n".join(parts) + "\n"
    return _Message(subject, body, to=[notice.address or player.email], headers=headers)


def _paragraph(news: News) -> str:
    if not news.path:
        return news.text
    lines = [f"{news.title}.", news.text, links.page(news.path), news.small_print]
    return "\n".join(filter(None, lines))


async def _send(message: EmailMessage) -> Outcome:
    """An error's own message is never kept, as it may quote the address."""
    try:
        await asyncio.wrap_future(_senders.submit(message.send))
    except (OSError, ValueError) as error:
        code = _code_of_refusal(error)
        # 530 asks us to authenticate. The operator can mend that, so the mail is kept.
        final = isinstance(error, ValueError) or (code >= 500 and code != _SIGN_IN_FIRST)
        return Outcome(f"{type(error).__name__} {code or ''}".strip(), code or None, final)
    return Outcome()


def _code_of_refusal(error: Exception) -> int:
    """The SMTP code with which this mail was refused, or zero for any other failure."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(code for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPSenderRefused | smtplib.SMTPDataError):
        return max(0, error.smtp_code)
    return 0
