"""An account's life: signing up, changing its details, suspension and deletion."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.dispatch import Signal

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.notices.models import Event
from accounts.services import addresses, credentials, naming
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player, wake
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

calling = Signal()
"""Sent with `player`, freshly read, and `reading`, on each call by someone who could play."""
account_suspended = Signal()
"""Sent with `player_id` after the suspension has committed, and again if it is repeated."""
erasing = Signal()
"""Sent with the locked `player`, for each subject to erase its part."""
account_deleted = Signal()
"""Sent with `player_id` after the deletion has committed."""


def sign_up(
    *, username: str | None, password_hash: str, email: str, language: str, time_zone: str = "UTC"
) -> Player:
    """With no username, a guest."""
    new = Player(
        guest=username is None, language=language, time_zone=time_zone, password=password_hash
    )
    with unique_name(), writing():
        new.save(force_insert=True)
        with locked_player(new.id) as player:
            naming.take(player, username or f"guest-{secrets.token_hex(5)}")
            ledger.grant_welcome(player)
            addresses.change(player, email)
    return player


def update(*, by: Credential, changes: dict[str, Any]) -> Player:
    if changes.get("email") and changes["email"] != by.player.email:
        addresses.check_mail_is_set_up()
    with unique_name(), locked_player(by.player.id) as player:
        check_active(player)
        by.check(player)
        if "username" in changes:
            naming.take(player, changes["username"])
        if "email" in changes:
            # To repeat the address needs no password, so that must not undo a change made since.
            email = changes["email"] or ""
            addresses.change(player, player.email if email == by.player.email else email)
        for name in changes.keys() & {"notify_by_email", "language", "time_zone", "listed"}:
            setattr(player, name, changes[name])
    return player


def set_suspended(*, player_id: UUID, suspended: bool) -> None:
    with locked_player(player_id) as player:
        player.is_active = not suspended and player.username is not None
        wake(player)
        if suspended:
            transaction.on_commit(lambda: account_suspended.send(Player, player_id=player_id))


def delete(*, player_id: UUID, even_if_seated: bool = False) -> None:
    """Erase who the player was. The id stays, so records and ledger rows remain valid."""
    with locked_player(player_id) as player:
        if player.unfinished_games and not even_if_seated:
            raise Problem(
                "games_unfinished",
                say("You still sit at a table. Finish or leave your games first."),
            )
        erasing.send(Player, player=player)
        credentials.shut_out_others(player)
        player.webhooks.all().delete()
        player.notices.all().delete()
        Event.objects.filter(feed=player.id).delete()
        player.email_changes.all().delete()
        naming.forfeit(player)
        player.email, player.time_zone, player.online_until = "", "UTC", None
        player.is_active = player.is_staff = player.email_confirmed = False
        player.set_unusable_password()
        transaction.on_commit(lambda: account_deleted.send_robust(Player, player_id=player_id))


def check_active(player: Player) -> None:
    """Also called under the player's lock, where it stops a request that raced a deletion."""
    if not player.is_active:
        raise Problem("forbidden", say("This account is suspended or deleted."))


@contextmanager
def unique_name() -> Iterator[None]:
    """The unique index has the last word: between two older look-alikes, no claim decides."""
    try:
        yield
    except IntegrityError as error:
        if "username" not in str(error):
            raise
        raise naming.taken() from None
