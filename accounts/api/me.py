"""My account: its details, its password, and the links that are mailed for them."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import auth

from accounts.api import inputs, outputs
from accounts.api.endpoint import Endpoint, Json, operation
from accounts.models import Player
from accounts.models.players import hashed
from accounts.services import links, passwords, players


class AnswersWithMe(Endpoint):
    def replay(self, made: UUID) -> Json:
        return outputs.me_json(Player.objects.get(id=made))


class Me(Endpoint):
    @operation("get_me", scope="read", answer=outputs.Me)
    def get(self) -> Json:
        """Read my account."""
        return outputs.me_json(self.player)

    @operation(
        "update_me",
        scope="account",
        body=inputs.AccountChanges,
        answer=outputs.Me,
        example={"email": "lan@example.org", "language": "vi"},
    )
    def patch(self) -> Json:
        """Change my account.

        A new or unconfirmed `email` is sent a link that confirms it. Null removes the address.
        """
        return outputs.me_json(players.update(player_id=self.player.id, changes=self.body))

    @operation(
        "delete_me",
        scope="account",
        body=inputs.Deletion,
        status=204,
        refusals=["games_unfinished"],
    )
    def delete(self) -> None:
        """Delete my account.

        Erases my name, email, tokens and webhooks. Records and ledger rows stay, under the id.
        """
        password = self.body.get("password")
        passwords.confirm(self.player, password=password, field="password", address=self.address)
        players.delete(player_id=self.player.id)


class Password(AnswersWithMe):
    @operation(
        "change_password",
        scope="account",
        body=inputs.PasswordChange,
        slow=True,
        answer=outputs.Me,
        example={"old_password": "a long secret phrase", "password": "another long phrase"},
    )
    def post(self) -> Callable[[], Json]:
        """Change my password, and revoke my other tokens.

        A guest becomes a full account, and may choose a `username` in the same step.
        """
        old = self.body.get("old_password")
        passwords.confirm(self.player, password=old, field="old_password", address=self.address)
        return partial(self._change, hashed(self.body["password"]))

    def _change(self, password_hash: str) -> Json:
        player = passwords.change(
            player=self.player,
            password_hash=password_hash,
            username=self.body.get("username"),
            keep=self.token,
        )
        if self.token is None:
            auth.update_session_auth_hash(self.request._request, player)
        return outputs.me_json(player)


class EmailConfirmations(Endpoint):
    @operation("confirm_email", scope=None, body=inputs.MailedToken, status=204)
    def post(self) -> None:
        """Confirm an email address."""
        links.confirm_email(**self.body)


class PasswordResets(Endpoint):
    @operation(
        "ask_password_reset",
        scope=None,
        body=inputs.ResetRequest,
        status=202,
        example={"email": "lan@example.org"},
    )
    def post(self) -> None:
        """Ask for a link that resets a password.

        It goes only to a confirmed address. The answer does not say whether there is one.
        """
        passwords.ask_reset(**self.body, address=self.address)


class PasswordResetConfirmation(Endpoint):
    @operation("reset_password", scope=None, body=inputs.PasswordReset, status=204, slow=True)
    def post(self) -> Callable[[], None]:
        """Set a new password, and revoke every token."""
        player, password_hash = links.read_reset(self.body["token"]), hashed(self.body["password"])

        def reset() -> None:
            passwords.change(player=player, password_hash=password_hash, username=None, keep=None)

        return reset
