import uuid
from datetime import timedelta

from django.db import models
from django.db.models import Q

from accounts.models import Player
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.triggers import AppendOnly

CORRESPONDENCE_SECONDS = 3600


class Game(models.Model):
    """Its row lock guards the game, its seats and its moves."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACTIVE = "active"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(default=0)
    creator = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")
    created_at = models.DateTimeField(default=clock.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)

    ruleset = models.CharField(max_length=32)
    # Every option's value, so that editing a rule set never changes a game or its record.
    rules = models.JSONField()
    players = models.PositiveSmallIntegerField()
    stake = models.PositiveIntegerField()
    hold = models.PositiveBigIntegerField()
    turn_seconds = models.PositiveIntegerField()
    reserve_seconds = models.PositiveIntegerField()
    missed_turns = models.PositiveSmallIntegerField()
    holidays = models.BooleanField(default=False)
    # How much longer holidays may stop clocks here, as of the turn's start. Null for no limit.
    holiday_left = models.DurationField(null=True)
    private = models.BooleanField()
    invite_code = models.CharField(max_length=32, blank=True)
    # Once a seat has been kept for someone, quick join sends no stranger here.
    by_invitation = models.BooleanField(default=False)
    # Whether it is within its host's and its address's share of the lobby: see `services.lobby`.
    within_share = models.BooleanField(default=True, db_default=True)
    # While it is open, a keyed hash of the address that it was opened from.
    origin = models.CharField(max_length=16, blank=True, default="", db_default="")
    # Until the game ends, whether it stands to be.
    rated = models.BooleanField(default=False)

    series = models.UUIDField(db_index=True)
    previous = models.ForeignKey(
        "self", models.PROTECT, null=True, db_index=False, related_name="+"
    )
    rematch = models.ForeignKey("self", models.PROTECT, null=True, db_index=False, related_name="+")
    opener = models.PositiveSmallIntegerField(null=True)
    # A club's game is private, and outlives the club.
    club = models.UUIDField(null=True)
    # Only a UUID here, as the core does not import tournaments.
    tournament = models.UUIDField(null=True)
    tournament_round = models.PositiveSmallIntegerField(null=True)
    tournament_table = models.PositiveSmallIntegerField(null=True)

    server_seed = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64, unique=True)
    snapshot = models.JSONField(null=True)
    # Set by `games.log`. Times cannot tell what it has taken up, as commits come in any order.
    logged = models.BooleanField(default=False, db_default=False)
    head = models.CharField(max_length=64, blank=True)
    # The record's latest time, which is ahead of a machine clock that has stepped back.
    moved_at = models.DateTimeField(null=True)

    # The present turn. A bot's turn has no `waiting_for` and no `deadline`.
    waiting_for = models.ForeignKey(
        Player, models.PROTECT, null=True, db_index=False, related_name="+"
    )
    turn_started_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    reminders_sent = models.PositiveSmallIntegerField(default=0)
    # When the sweep takes the game up. Its leases move this, so it is never the deadline itself.
    due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="game_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(
                name="to_log", fields=["finished_at"], condition=Q(status="finished", logged=False)
            ),
            models.Index(
                name="of_tournament",
                fields=["tournament", "created_at", "id"],
                condition=Q(tournament__isnull=False),
            ),
            models.Index(
                name="of_club", fields=["club", "created_at", "id"], condition=Q(club__isnull=False)
            ),
            models.Index(
                name="of_club_by_status",
                fields=["club", "status", "created_at", "id"],
                condition=Q(club__isnull=False),
            ),
            models.Index(name="newest", fields=["created_at", "id"]),
            models.Index(
                name="last_finished",
                fields=["finished_at", "id"],
                condition=Q(finished_at__isnull=False),
            ),
            models.Index(name="lobby", fields=["status", "created_at", "id"]),
            models.Index(
                name="open_tables",
                fields=["within_share", "created_at", "id"],
                condition=Q(status="open"),
            ),
            models.Index(
                name="inbox",
                fields=["waiting_for", "deadline", "id"],
                condition=Q(waiting_for__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def has_ended(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def by_correspondence(self) -> bool:
        return self.turn_seconds >= CORRESPONDENCE_SECONDS


class Seat(models.Model):
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="seats")
    number = models.PositiveSmallIntegerField()
    # The player who sits here, or, until `joined`, for whom the seat is kept.
    player = models.ForeignKey(Player, models.PROTECT, null=True, db_index=False, related_name="+")
    joined = models.BooleanField(default=False)
    invitation_declined = models.BooleanField(default=False)
    bot = models.CharField(max_length=16, blank=True)
    client_seed = models.CharField(max_length=64, blank=True)
    # The player's version when this seat became theirs. It keys their hold, and lets their
    # stream find a game that both began and ended since it last looked.
    seated_at_version = models.BigIntegerField(default=0)
    # A copy of the game's state, so that a player's few live games have an index of their own.
    unfinished = models.BooleanField(default=True)
    # While a full table waits for this seat's player: since when, and until when, given outages.
    awaited_since = models.DateTimeField(null=True)
    return_by = models.DateTimeField(null=True)

    reserve = models.DurationField(default=timedelta)
    timed_out = models.BooleanField(default=False)
    series_stakes = models.IntegerField(default=0)
    rating_change = models.SmallIntegerField(null=True)

    auto_pass = models.BooleanField(default=False)
    order_trick = models.PositiveIntegerField(null=True)
    order_pass_trick = models.BooleanField(default=False)
    order_play = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="seat_once", fields=["game", "number"]),
            models.UniqueConstraint(name="one_seat_each", fields=["game", "player"]),
        ]
        indexes = [
            models.Index(name="seats_of", fields=["player", "seated_at_version"]),
            models.Index(name="live_seats_of", fields=["player"], condition=Q(unfinished=True)),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"

    @property
    def sitter(self) -> Player | None:
        return self.player if self.joined else None

    @property
    def is_free(self) -> bool:
        return self.player_id is None and not self.bot


class Header(AppendOnly):
    """A record's header, fixed at the deal: the hash chain starts from it."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="header")
    json = models.TextField()


class Move(AppendOnly):
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="moves")
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=8)
    # As they are written, split by spaces.
    cards = models.CharField(max_length=80, blank=True)
    target = models.PositiveSmallIntegerField(null=True)
    by = models.CharField(max_length=16)
    at = models.DateTimeField()
    hash = models.BinaryField(max_length=32)
    shape = models.CharField(max_length=16, blank=True)
    trick = models.PositiveIntegerField()
    ends_trick = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(name="move_once", fields=["game", "number"])]

    def __str__(self) -> str:
        return f"move {self.number}"


class Heartbeat(models.Model):
    """One row: when a sweep last ran."""

    at = models.DateTimeField()


class Pulse(models.Model):
    """When a web process last said that it serves."""

    process = models.UUIDField(primary_key=True)
    at = models.DateTimeField()
    behind = models.BooleanField(default=False)


class Outage(models.Model):
    """A time that no player's clock is charged for."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
