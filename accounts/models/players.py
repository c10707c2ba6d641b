import hashlib
import secrets
import unicodedata
import uuid
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.db import models
from django.db.models import Case, Q, When
from django.db.models.functions import Lower

from accounts import names
from accounts.models.rated import Rated
from accounts.models.rated import no_places as no_places  # Released migrations name it here.
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.fields import as_uuid

_LISTED = Q(listed=True) | Q(listed=None, played_in_public=True)


def new_seed() -> str:
    return secrets.token_hex(32)


def language_choices() -> list[tuple[str, str]]:
    return settings.LANGUAGES


def hashed(password: str | None) -> str:
    """Slow on purpose, so call it before taking any lock. Nothing matches the hash of None."""
    return make_password(_one_form(password))


def _one_form(password: str | None) -> str | None:
    # Vietnamese keyboards differ on whether a tone mark is a character of its own.
    return password and unicodedata.normalize("NFKC", password)


class PlayerManager(BaseUserManager["Player"]):
    def named(self, username: str) -> "models.QuerySet[Player]":
        """One at most. Old accounts may differ only by keyboard, and then the exact one wins."""
        if "\0" in username:  # PostgreSQL refuses to compare such text.
            return self.none()
        alike = self.filter(username_spelling=names.spelling_of(username))
        exact_first = Case(When(username_key=names.key_of(username), then=0), default=1)
        return self.filter(id__in=alike.order_by(exact_first, "created_at").values("id")[:1])

    def identified_by(self, name_or_id: str) -> "models.QuerySet[Player]":
        # No name is as long as an id with its hyphens.
        id = as_uuid(name_or_id) if len(name_or_id) > names.MAX_LENGTH else None
        return self.filter(id=id) if id else self.named(name_or_id)

    def formerly_named(self, username: str) -> "models.QuerySet[Player]":
        """Those for whom this name is still kept."""
        looks = names.looks_of(username)
        return self.filter(claims__look__in=looks, claims__until__gt=clock.now())

    def listed(self) -> "models.QuerySet[Player]":
        """Those whom strangers may come across without knowing their name."""
        return self.filter(_LISTED, is_active=True)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(self, username: str, password: str | None, **_: Any) -> "Player":
        """An operator, who gets no chips."""
        player = Player(is_staff=True)
        player.rename(username)
        player.set_password(password)
        player.save()
        for look in names.looks_of(username):
            player.claims.create(look=look)
        return player


class Player(AbstractBaseUser, Rated):
    """Change one only under its lock: see `services.locks`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # All four are null once the account is deleted.
    username = models.CharField(  # noqa: DJ001
        max_length=names.MAX_LENGTH, unique=True, null=True, validators=[names.validate_username]
    )
    username_key = models.TextField(unique=True, null=True, editable=False)  # noqa: DJ001
    username_spelling = models.TextField(db_index=True, null=True, editable=False)  # noqa: DJ001
    username_search = models.TextField(null=True, editable=False)  # noqa: DJ001
    guest = models.BooleanField(default=False)
    program = models.BooleanField(default=False, db_default=False)
    is_active = models.BooleanField("active", default=True)
    is_staff = models.BooleanField("operator", default=False)
    created_at = models.DateTimeField(default=clock.now)
    # Rises when the player's open streams must look again: a new table, or lost access.
    version = models.BigIntegerField(default=0)
    # Raising it ends every session, which otherwise only a new password does.
    sign_outs = models.PositiveIntegerField(default=0)
    # Kept only while the player waits at a table, so that nobody else's calls write anything.
    present_until = models.DateTimeField(null=True)
    # Kept only for programs, and from a player's first friend on: see `services.online`.
    online_until = models.DateTimeField(null=True)

    email = models.EmailField(blank=True)
    email_confirmed = models.BooleanField(default=False)
    notify_by_email = models.BooleanField(default=True)
    language = models.CharField(max_length=8, default="en", choices=language_choices)
    time_zone = models.CharField(max_length=64, default="UTC")
    away_until = models.DateTimeField(null=True)
    # Whether the player ended that holiday. It is then over, even if the clock is set back.
    came_back = models.BooleanField(default=False)
    # Kept here so that a move learns, with no query of its own, whether to write a notice.
    has_webhooks = models.BooleanField(default=False)
    has_push = models.BooleanField(default=False)

    balance = models.BigIntegerField(default=0)
    held = models.BigIntegerField(default=0)
    refilled_at = models.DateTimeField(null=True)
    unfinished_games = models.PositiveIntegerField(default=0)
    next_seed = models.CharField(max_length=64, default=new_seed, editable=False)

    places = models.JSONField(default=no_places)
    # Null leaves it to `played_in_public`.
    listed = models.BooleanField(null=True)
    played_in_public = models.BooleanField(default=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.CheckConstraint(name="balance_not_negative", condition=Q(balance__gte=0)),
            models.CheckConstraint(name="held_not_negative", condition=Q(held__gte=0)),
        ]
        indexes = [
            models.Index(
                name="leaderboard",
                fields=["established", "rating", "id"],
                condition=Q(rated_games__gt=0),
            ),
            models.Index(
                name="gone_but_seated",
                fields=["id"],
                condition=Q(is_active=False, unfinished_games__gt=0),
            ),
            models.Index(
                name="programs", fields=["established", "rating", "id"], condition=Q(program=True)
            ),
            models.Index(name="search", fields=["username_search", "id"], condition=_LISTED),
            models.Index(Lower("email"), name="player_by_email"),
        ]

    def __str__(self) -> str:
        return self.username or f"deleted player {self.id}"

    @property
    def next_commitment(self) -> str:
        return hashlib.sha256(bytes.fromhex(self.next_seed)).hexdigest()

    @property
    def games(self) -> int:
        return int(sum(self.places))

    @property
    def has_played(self) -> bool:
        """A seat at a table counts, and so does a fee that is on hold."""
        return bool(self.games or self.unfinished_games or self.held)

    @property
    def on_call(self) -> bool:
        """A webhook reaches a program at once, so it counts as present. It does not a person."""
        return self.program and self.has_webhooks

    @property
    def wants_mail(self) -> bool:
        return self.email_confirmed and self.notify_by_email

    def rename(self, username: str) -> None:
        self.username = names.tidy(username)
        self.username_key = names.key_of(username)
        self.username_spelling = names.spelling_of(username)
        self.username_search = names.search_key_of(username)

    def note_channels(self) -> None:
        """Call it, under the lock, after changing the player's webhooks or subscriptions."""
        self.has_webhooks = self.webhooks.filter(active=True).exists()
        self.has_push = self.subscriptions.exists()

    def take_seed(self) -> str:
        """The seed behind `next_commitment`, which is renewed."""
        seed, self.next_seed = self.next_seed, new_seed()
        return seed

    def set_password(self, raw_password: str | None) -> None:
        self.password = hashed(raw_password)

    def check_password(self, raw_password: str | None) -> bool:
        return super().check_password(_one_form(raw_password))

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + str(self.sign_outs or "")

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff
