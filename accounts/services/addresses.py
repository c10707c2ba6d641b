"""Changing an email address, and the old address's right to undo that."""

from datetime import timedelta

from django.conf import settings

from accounts.models import Player
from accounts.notices.models import Notice
from accounts.notices.services import outbox
from accounts.services import credentials, links
from accounts.services.locks import locked_player
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem, new_code

UNDO_WITHIN = timedelta(days=7)
MAILS_ASKED = Rate(Message("mails asked for"), 20, 3600)
MAIL_NOT_SET_UP = new_code("mail_not_set_up", 409)


def check_mail_is_set_up() -> None:
    if not settings.TIENLEN_MAIL_IS_SET_UP:
        raise Problem(MAIL_NOT_SET_UP, say("Mail is not set up on this server. Ask its operator."))


def change(player: Player, email: str) -> None:
    """The player must be locked. Giving an unconfirmed address again mails its link again."""
    if email != player.email:
        if player.email_confirmed:
            made = player.email_changes.create(old_email=player.email)
            outbox.notify([player], Notice.Type.EMAIL_CHANGED, about=player.email, change=made.pk)
        player.email, player.email_confirmed = email, False
    if email and not player.email_confirmed:
        MAILS_ASKED.spend(player.id)
        outbox.mail_link(player, Notice.Type.CONFIRM_EMAIL)


def undo(*, token: str) -> None:
    """Puts the old address back, shuts out whoever changed it, and mails a password reset."""
    player_id, change_id = links.read_undoing(token)
    with locked_player(player_id) as player:
        recent = player.email_changes.filter(at__gt=clock.now() - UNDO_WITHIN)
        undone = recent.filter(id=change_id).first()
        if undone is None:
            raise links.bad_token()
        # The links of later changes went to the thief. An earlier one's can still undo this.
        recent.filter(id__gte=change_id).delete()
        if undone.password_changed_since:
            player.set_unusable_password()
        player.email, player.email_confirmed = undone.old_email, True
        player.sign_outs += 1
        credentials.shut_out_others(player)
        outbox.mail_link(player, Notice.Type.RESET_PASSWORD)
