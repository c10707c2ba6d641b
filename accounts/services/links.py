"""The links in mails. Their tokens are signed, so none is stored."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing

from accounts.models import EmailChange, Player
from accounts.services.locks import locked_player
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid

CONFIRM_WITHIN = timedelta(days=7)


def page(path: str) -> str:
    return f"{settings.TIENLEN_PUBLIC_URL or 'http://127.0.0.1:8000'}{path}"


def confirmation(player: Player) -> str:
    return page(f"/confirm-email?token={_signer('confirm', player).sign(player.id.hex)}")


def unsubscription(player: Player) -> str:
    return page(f"/unsubscribe?token={_signer('unsubscribe', player).sign(player.id.hex)}")


def reset(player: Player) -> str:
    token = default_token_generator.make_token(player)
    return page(f"/reset-password?token={player.id.hex}.{token}")


def undoing(change: EmailChange) -> str:
    return page(f"/undo-email?token={_undoing().sign(f'{change.player_id.hex}.{change.pk}')}")


def confirm_email(*, token: str) -> None:
    with locked_player(_named_by(token).id) as player:
        _check(token, "confirm", player, CONFIRM_WITHIN)
        player.email_confirmed = True


def unsubscribe(*, token: str) -> None:
    with locked_player(_named_by(token).id) as player:
        _check(token, "unsubscribe", player, None)
        player.notify_by_email = False


def read_reset(token: str) -> Player:
    """The token stops working after an hour, or once the password or the address changes."""
    player = _named_by(token)
    if not default_token_generator.check_token(player, token.partition(".")[2]):
        raise bad_token()
    return player


def read_undoing(token: str) -> tuple[UUID, int]:
    """The ids of the player and of the change."""
    try:
        change_id = _undoing().unsign(token).partition(".")[2]
    except signing.BadSignature:
        raise bad_token() from None
    return _named_by(token).id, int(change_id)


def _undoing() -> signing.Signer:
    return signing.Signer(salt="undo", sep=".")


def _signer(purpose: str, player: Player) -> signing.TimestampSigner:
    # With the address in the salt, a link is good only for the address that it was sent to.
    return signing.TimestampSigner(salt=f"{purpose}:{player.email}", sep=".")


def _check(token: str, purpose: str, player: Player, max_age: timedelta | None) -> None:
    try:
        _signer(purpose, player).unsign(token, max_age=max_age)
    except signing.BadSignature:
        raise bad_token() from None


def _named_by(token: str) -> Player:
    try:
        return Player.objects.get(id=UUID(token.partition(".")[0]), is_active=True)
    except (ValueError, Player.DoesNotExist):
        raise bad_token() from None


def bad_token() -> Problem:
    return invalid("token", say("This link is wrong, used or too old. Ask for a new one."))
