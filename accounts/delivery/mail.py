"""The mails: plain text, in the reader's language, and with no cards in them."""

from django.core.mail import EmailMessage
from django.utils import translation

from accounts.models import Notice, Player
from accounts.services import links
from tienlen_service.plumbing.language import say

Type = Notice.Type

_NEWS: dict[str, tuple[str, str]] = {
    Type.INVITED: ("You are invited to a game", "Bạn được mời chơi một ván"),
    Type.GAME_STARTED: ("Your game has started", "Ván của bạn đã bắt đầu"),
    Type.YOUR_TURN: ("It is your turn", "Đến lượt bạn"),
    Type.DEADLINE_NEAR: ("Your time is running out", "Bạn sắp hết giờ"),
    Type.GAME_FINISHED: ("Your game has finished", "Ván của bạn đã kết thúc"),
    Type.GAME_CANCELLED: ("Your game was cancelled", "Ván của bạn đã bị huỷ"),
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
        body = say(f"Hello {player.username},", f"Chào {player.username},") + f"\n\n{text}\n"
    EmailMessage(f"Tiến Lên: {subject}", body, to=[player.email], headers=headers).send()


def _about_game(notice: Notice) -> tuple[str, str]:
    news = say(*_NEWS[notice.type])
    stop = say("To stop these mails:", "Để ngừng nhận thư này:")
    game = links.page(f"/play/{notice.game}")
    return news, f"{news}:\n{game}\n\n{stop}\n{links.unsubscription(notice.player)}"


def _confirm(player: Player) -> tuple[str, str]:
    link = links.confirmation(player)
    return say("Confirm your address", "Xác nhận địa chỉ email"), say(
        f"Open this link within a week to confirm your address:\n{link}\n\n"
        "If you did not ask for this, ignore it and you will hear no more.",
        f"Hãy mở liên kết này trong vòng một tuần để xác nhận địa chỉ:\n{link}\n\n"
        "Nếu bạn không yêu cầu, cứ bỏ qua thư này.",
    )


def _reset(player: Player) -> tuple[str, str]:
    link = links.reset(player)
    return say("Reset your password", "Đặt lại mật khẩu"), say(
        f"Open this link within an hour to choose a new password:\n{link}\n\n"
        "If you did not ask for this, ignore it and your password stays as it is.",
        f"Hãy mở liên kết này trong vòng một giờ để đặt mật khẩu mới:\n{link}\n\n"
        "Nếu bạn không yêu cầu, cứ bỏ qua; mật khẩu của bạn vẫn giữ nguyên.",
    )
