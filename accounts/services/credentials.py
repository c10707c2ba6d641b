"""The token or session that a caller used, and revoking all of the account's others."""

from typing import NamedTuple
from uuid import UUID

from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet

from accounts.models import Player, Token
from accounts.notices.models import Notice, Subscription, Webhook
from accounts.services.locks import wake
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem


class Credential(NamedTuple):
    """With neither a token nor a session, it is the password or a mailed link."""

    player: Player
    """As the account was when the caller was let in."""
    token_id: UUID | None = None
    session_id: str | None = None
    scope: str = "account"

    @property
    def keeper_id(self) -> UUID | None:
        """The token, if it may reach only the webhooks and subscriptions that it made itself."""
        return None if self.scope == "account" else self.token_id

    @property
    def webhooks(self) -> QuerySet[Webhook]:
        return self.player.webhooks.filter(self._its_own())

    @property
    def subscriptions(self) -> QuerySet[Subscription]:
        return self.player.subscriptions.filter(self._its_own())

    def _its_own(self) -> Q:
        return Q(token=self.keeper_id) if self.keeper_id else Q()

    def check(self, locked: Player) -> None:
        """Refuses a call whose token, session or password has ended since it was authenticated."""
        ended = (
            locked.get_session_auth_hash() != self.player.get_session_auth_hash()
            or (self.token_id and not Token.objects.filter(id=self.token_id).exists())
            or (self.session_id and not Session.objects.filter(pk=self.session_id).exists())
        )
        if ended:
            raise Problem("unauthenticated", say("You have just been signed out. Sign in again."))


def shut_out_others(player: Player, *, keep: Credential | None = None) -> None:
    """Ends tokens, apps' codes, push subscriptions and webhooks. The player must be locked.

    Sessions end by themselves, when the password or `sign_outs` changes.
    """
    tokens, subscriptions = player.tokens.all(), player.subscriptions.all()
    if keep and keep.token_id:
        tokens = tokens.exclude(id=keep.token_id)
        subscriptions = subscriptions.exclude(token=keep.token_id)
    elif keep and keep.session_id:
        subscriptions = subscriptions.exclude(session=keep.session_id)
    subscriptions.delete()
    player.codes.all().delete()
    tokens.delete()
    player.webhooks.update(active=False)
    # A test that is still on its way would switch its webhook on again.
    player.notices.filter(type=Notice.Type.WEBHOOK_TEST).delete()
    player.note_channels()
    wake(player)
