"""My account: its details, its password, and the links that are mailed for them."""

from uuid import UUID

from django.contrib import auth

from accounts import models
from accounts.models.players import hashed
from accounts.schemas.me import (
    AccountChanges,
    Deletion,
    MailedToken,
    Me,
    PasswordChange,
    PasswordReset,
    ResetRequest,
    me_of,
)
from accounts.services import addresses, links, passwords, players
from accounts.services.credentials import Credential
from accounts.views.base import Endpoint
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.http.operations import operation


class AnswersWithMe(Endpoint):
    def replay(self, made: UUID) -> Me:
        return me_of(models.Player.objects.get(id=made), for_app=self.is_app)


class MyAccount(Endpoint):
    @operation("get_me", scope="read", answer=Me)
    def get(self) -> Me:
        """Read my account."""
        return me_of(self.player, for_app=self.is_app)

    @operation(
        "update_me",
        scope="account",
        body=AccountChanges,
        answer=Me,
        refusals=[addresses.MAIL_NOT_SET_UP],
        example={"language": "vi", "time_zone": "Asia/Ho_Chi_Minh"},
    )
    def patch(self) -> Me:
        """Change my account.

        A new or unconfirmed `email` is sent a link that confirms it. Null removes the address.
        Any change of it needs my `password`, unless I am a guest.
        A confirmed address that is replaced or removed is sent a link that undoes the change.
        """
        me, password = self.player, self.body.pop("password", None)
        if password or (self.body.get("email", me.email) or "") != me.email:
            if me.guest:
                self.refuse_limited_token()
            passwords.confirm(me, password=password, field="password", address=self.address)
        return me_of(players.update(by=self.credential, changes=self.body), for_app=self.is_app)

    @operation(
        "delete_me",
        scope="account",
        body=Deletion,
        status=204,
        refusals=["games_unfinished"],
    )
    def delete(self) -> None:
        """Delete my account.

        Needs my `password`, in the body. Erases my name, email, tokens, webhooks and messages.
        Records and ledger rows stay, under the id.
        """
        password = self.body.get("password")
        passwords.confirm(self.player, password=password, field="password", address=self.address)
        players.delete(player_id=self.player.id)


class Password(AnswersWithMe):
    def before_post(self) -> None:
        if self.player.guest:
            self.refuse_limited_token()
        old = self.body.get("old_password")
        passwords.confirm(self.player, password=old, field="old_password", address=self.address)
        self.password_hash = hashed(self.body["password"])

    @operation(
        "change_password",
        scope="account",
        body=PasswordChange,
        answer=Me,
        refusals=[addresses.MAIL_NOT_SET_UP],
        example={"old_password": "a long secret phrase", "password": "another long phrase"},
    )
    def post(self) -> Me:
        """Change my password, and shut out everyone else.

        Ends my other tokens and sessions, and the other devices' push subscriptions. Switches my
        webhooks off until I test them.

        A guest becomes a full account, and may give a `username` and an `email` in the same step.
        """
        # At once, or an open stream could find the session stale and end its push subscription.
        with writing():
            player = passwords.change(
                by=self.credential,
                password_hash=self.password_hash,
                username=self.body.get("username"),
                email=self.body.get("email"),
            )
            if self.token is None:
                auth.update_session_auth_hash(self.http_request, player)
        return me_of(player, for_app=self.is_app)


class EmailConfirmations(Endpoint):
    @operation("confirm_email", scope=None, body=MailedToken, status=204)
    def post(self) -> None:
        """Confirm an email address."""
        links.confirm_email(**self.body)


class EmailRestorations(Endpoint):
    @operation("restore_email", scope=None, body=MailedToken, status=204)
    def post(self) -> None:
        """Undo a change of email address, within a week.

        Ends every token, session and push subscription, and any password set since, and switches
        webhooks off. The restored address is sent a link that resets the password.
        """
        addresses.undo(**self.body)


class PasswordResets(Endpoint):
    @operation(
        "ask_password_reset",
        scope=None,
        body=ResetRequest,
        status=202,
        refusals=[addresses.MAIL_NOT_SET_UP],
        example={"email": "lan@example.org"},
    )
    def post(self) -> None:
        """Ask for a link that resets a password.

        It goes only to a confirmed address. The answer does not say whether there is one.
        """
        passwords.ask_reset(**self.body, address=self.address)


class PasswordResetConfirmation(Endpoint):
    def before_post(self) -> None:
        self.owner = links.read_reset(self.body["token"])
        self.password_hash = hashed(self.body["password"])

    @operation("reset_password", scope=None, body=PasswordReset, status=204)
    def post(self) -> None:
        """Set a new password.

        Ends every token, session and push subscription, and switches webhooks off.
        """
        passwords.change(by=Credential(self.owner), password_hash=self.password_hash)
