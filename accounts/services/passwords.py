"""Checking, changing and resetting passwords. Hashing is slow, so it is done before locking."""

from uuid import NAMESPACE_OID, uuid5

from django.db.models.functions import Lower

from accounts import names
from accounts.models import Player
from accounts.notices.models import Notice
from accounts.notices.services import outbox
from accounts.services import addresses, credentials, naming, players
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem, invalid

PASSWORD_CHECKS = Rate(Message("sign-ins from this address"), 150, 60)
FAILED_LOGINS = Rate(Message("wrong passwords from this address"), 60, 300)
FAILED_LOGINS_FOR_NAME = Rate(Message("wrong passwords for this name"), 10, 300)
# No more would be mailed, and the caller should not be left to wait for one.
RESETS_FOR_EMAIL = Rate(Message("resets for this email address"), 5, 3600)


def sign_in(*, username: str, password: str, address: str) -> Player:
    """A recent former name also works, so that a thief cannot lock the owner out by renaming."""
    player = (
        Player.objects.named(username).first()
        or Player.objects.formerly_named(username).first()
        # An unknown name takes as long to refuse as a wrong password.
        or Player(id=uuid5(NAMESPACE_OID, names.spelling_of(username)), password="!")
    )
    if not _matches(player, password, address):
        raise Problem("unauthenticated", say("The name or the password is wrong."))
    players.check_active(player)
    return player


def confirm(player: Player, *, password: str | None, field: str, address: str) -> None:
    """Before a grave change. A guest has no password to give."""
    if player.guest:
        return
    if not password:
        raise invalid(field, say("Give your present password."))
    if not _matches(player, password, address):
        raise invalid(field, say("That password is wrong."))


def change(
    *, by: Credential, password_hash: str, username: str | None = None, email: str | None = None
) -> Player:
    """Shuts out everyone but the caller, and makes a guest a full account."""
    with players.unique_name(), locked_player(by.player.id) as current:
        if current.password != by.player.password:
            raise invalid("password", say("The password has just changed."))
        by.check(current)
        if email is not None and email != current.email:
            if not current.guest:
                raise invalid("email", say("Change the address in a step of its own."))
            if email:
                addresses.check_mail_is_set_up()
            addresses.change(current, email)
        current.password, current.guest = password_hash, False
        if username:
            naming.take(current, username)
        current.email_changes.update(password_changed_since=True)
        credentials.shut_out_others(current, keep=by)
    return current


def ask_reset(*, email: str, address: str) -> None:
    """Does the same to the caller whether or not anyone has this address."""
    addresses.check_mail_is_set_up()
    addresses.MAILS_ASKED.spend(address)
    RESETS_FOR_EMAIL.spend(email.lower())
    confirmed = Player.objects.filter(email_confirmed=True, is_active=True)
    with writing():
        for player in confirmed.alias(lowered=Lower("email")).filter(lowered=email.lower())[:5]:
            outbox.mail_link(player, Notice.Type.RESET_PASSWORD)


def _matches(player: Player, password: str, address: str) -> bool:
    # Counted as a failure first, so that guesses sent together cannot all slip under the limit.
    attempt = f"{address} {player.id}"
    PASSWORD_CHECKS.spend(address)
    FAILED_LOGINS_FOR_NAME.spend(attempt)
    FAILED_LOGINS.spend(address)
    if not player.check_password(password):
        return False
    FAILED_LOGINS_FOR_NAME.refund(attempt)
    FAILED_LOGINS.refund(address)
    return True
