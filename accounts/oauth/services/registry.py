"""Registering apps, finding them and deleting them."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player, Token
from accounts.oauth.models import TERMINAL_CLIENT_ID, TERMINAL_ID, App, Code, Redirect
from accounts.oauth.redirects import origin_of
from accounts.services import players, tokens
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.http.fields import as_uuid
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code, not_found

MAX_APPS = 20
TOO_MANY_APPS = new_code("too_many_apps", 409)


def register(*, by: Credential, name: str, redirect_uris: Sequence[str]) -> App:
    with locked_player(by.player.id) as owner:
        players.check_active(owner)
        by.check(owner)
        if owned_by(owner).count() >= MAX_APPS:
            raise Problem(
                TOO_MANY_APPS,
                say("An account has at most {most} apps. Delete one first.", most=MAX_APPS),
            )
        app = App.objects.create(owner=owner, name=name)
        Redirect.objects.bulk_create(
            Redirect(app=app, uri=uri, origin=origin_of(uri))
            for uri in dict.fromkeys(redirect_uris)
        )
    return app


def owned_by(owner: Player) -> QuerySet[App]:
    return App.objects.filter(owner=owner, deleted=False).prefetch_related("redirects")


def find(client_id: str) -> App | None:
    """One that players may let in: not if its owner is suspended."""
    if client_id == TERMINAL_CLIENT_ID:
        return App.objects.filter(id=TERMINAL_ID).first() or _add_terminal()
    usable = App.objects.filter(deleted=False, owner__is_active=True).select_related("owner")
    return usable.filter(id__in=[as_uuid(client_id)]).first()


def delete(*, owner: Player, app_id: UUID) -> None:
    with writing():
        if not _delete(App.objects.filter(owner=owner, id=app_id, deleted=False)):
            raise not_found()


def delete_all(player: Player, **_: object) -> None:
    _delete(App.objects.filter(owner=player))


def sign_everyone_out(player_id: UUID, **_: object) -> None:
    """Of a suspended owner's apps, which is how an operator stops one that does harm."""
    with writing():
        _end_tokens(App.objects.filter(owner=player_id))


def leftovers() -> QuerySet[App]:
    return App.objects.filter(~Exists(Token.objects.filter(app=OuterRef("id"))), deleted=True)


def _delete(apps: QuerySet[App]) -> int:
    _end_tokens(apps)
    Redirect.objects.filter(app__in=apps).delete()
    return apps.update(deleted=True, name="")


def _end_tokens(apps: QuerySet[App]) -> None:
    """Expires them all at once, which locks no player. One batch is then revoked.

    The periodic pruning revokes the rest.
    """
    Code.objects.filter(app__in=apps).delete()
    if Token.objects.filter(app__in=apps).update(expires_at=clock.now()):
        transaction.on_commit(tokens.revoke_expired, robust=True)


def _add_terminal() -> App:
    with writing():
        return App.objects.get_or_create(id=TERMINAL_ID, defaults={"name": "tienlen play"})[0]
