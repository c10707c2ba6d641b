"""The mails: plain text, in the reader's language, and with no cards in them."""

from django.core.mail import EmailMessage
from django.utils import translation

from accounts.models import Notice, Player
from accounts.services import links
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message

Type = Notice.Type

_NEWS: dict[str, Message] = {
    Type.INVITED: Message("You are invited to a game"),
    Type.GAME_STARTED: Message("Your game has started"),
    Type.YOUR_TURN: Message("It is your turn"),
    Type.DEADLINE_NEAR: Message("Your time is running out"),
    Type.GAME_FINISHED: Message("Your game has finished"),
    Type.GAME_CANCELLED: Message("Your game was cancelled"),
}


def is_wanted(notice: Notice) -> bool:
    """Judged when it would be sent, as the address or the choice may have changed."""
    player = notice.player
    if notice.type == Type.CONFIRM_EMAIL:
        return bool(player.email) and not player.email_confirmed
    return player.email_confirmed if notice.type == Type.RESET_PASSWORD else player.wants_mail


def send(notice: Notice) -> None:
    player = notice.player
    headers = {"Auto-Submitted": "auto-generated"}
    with translation.override(player.language):
        if notice.game:
            subject, text = _about_game(notice)
            headers["List-Unsubscribe"] = f"<{links.unsubscription(player)}>"
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        else:
            subject, text = (_confirm if notice.type == Type.CONFIRM_EMAIL else _reset)(player)
        body = say("Hello {username},", username=player.username) + f"\n\n{text}\n"
    EmailMessage(f"Tiến Lên: {subject}", body, to=[player.email], headers=headers).send()


def _about_game(notice: Notice) -> tuple[str, str]:
    news = say(_NEWS[notice.type])
    stop = say("To stop these mails:")
    game = links.page(f"/play/{notice.game}")
    return news, f"{news}:\n{game}\n\n{stop}\n{links.unsubscription(notice.player)}"


def _confirm(player: Player) -> tuple[str, str]:
    link = links.confirmation(player)
    return say("Confirm your address"), say(
        "Open this link within a week to confirm your address:\n{link}\n\nIf you did not "
        "ask for this, ignore it and you will hear no more.",
        link=link,
    )


def _reset(player: Player) -> tuple[str, str]:
    link = links.reset(player)
    return say("Reset your password"), say(
        "Open this link within an hour to choose a new password:\n{link}\n\nIf you did "
        "not ask for this, ignore it and your password stays as it is.",
        link=link,
    )
