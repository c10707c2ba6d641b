"""The mails: plain text, in the reader's language."""

from django.core.mail import EmailMessage
from django.utils import translation

from accounts.models import Notice
from accounts.models.kinds import Subject
from accounts.services import links
from tienlen_service.plumbing.language import say


def letter(notice: Notice) -> EmailMessage | None:
    """Written when it would be sent, as the address, the choice or the game may have changed."""
    player, to_address = notice.player, notice.kind.subject == Subject.ADDRESS
    with translation.override(player.language):
        news = notice.kind.news(notice) if to_address or player.wants_mail else None
        if news is None:
            return None
        headers = {"Auto-Submitted": "auto-generated"}
        parts = [say("Hello {username},", username=player.username), news.text]
        parts += [news.path and links.page(news.path), news.small_print]
        if not to_address:
            parts.append(say("To stop these mails:") + f"\n{links.unsubscription(player)}")
            headers["List-Unsubscribe"] = f"<{links.unsubscription(player)}>"
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    body = "\n\n".join(filter(None, parts)) + "\n"
    to = notice.address or player.email
    return EmailMessage(f"Tiến Lên: {news.title}", body, to=[to], headers=headers)
