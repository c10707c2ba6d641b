import uuid
from datetime import datetime, timedelta
from typing import Literal

from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.clubs.models import clubs_of
from games.models import Game
from games.proof.tournaments import standings
from games.proof.tournaments.records import ChangeKind
from games.proof.tournaments.standings import Score
from games.tournaments.weekly import Weekly
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.triggers import AppendOnly

Status = Game.Status
UNFINISHED = (Status.OPEN, Status.ACTIVE)


WhyCancelled = Literal["organiser", "operator", "too_few", "expired", "organiser_left"]


class Tournament(models.Model):
    """Its row lock guards it, its entries and its tables. Take it before any game or player."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    version = models.PositiveIntegerField(default=0)
    # Rises when the terms change, so that nobody enters on terms that they have not seen.
    revision = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True, default="")
    # A club's tournament is private, and outlives the club.
    club = models.UUIDField(null=True)
    organiser = models.ForeignKey(Player, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=clock.now)
    starts_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # A `WhyCancelled`. Blank if it was not cancelled, or was cancelled by an earlier release.
    cancelled_because = models.CharField(max_length=16, blank=True, default="")
    # A `Weekly`, if it repeats.
    repeat = models.JSONField(null=True)
    # The next week's, once that is open.
    next = models.OneToOneField("self", models.PROTECT, null=True, related_name="previous")

    # Each table's terms, under the names that a game has for them.
    ruleset = models.CharField(max_length=32)
    rules = models.JSONField()
    players = models.PositiveSmallIntegerField()
    turn_seconds = models.PositiveIntegerField()
    reserve_seconds = models.PositiveIntegerField()
    missed_turns = models.PositiveSmallIntegerField()
    holidays = models.BooleanField()
    private = models.BooleanField()
    invite_code = models.CharField(max_length=32, blank=True)

    rounds = models.PositiveSmallIntegerField()
    games_per_round = models.PositiveSmallIntegerField()
    entry_fee = models.PositiveIntegerField()
    # What the fee was before its organiser changed it. The ledger has holds of those amounts.
    former_fees = models.JSONField(default=list)
    prizes = models.JSONField()
    max_players = models.PositiveSmallIntegerField()
    # Null if short tables play short.
    bot = models.CharField(max_length=16, null=True)  # noqa: DJ001
    late_entry = models.BooleanField(default=False)
    # The longest that holidays may delay a round. Null, for no limit, if 1.1.0 opened it.
    holiday_days = models.PositiveSmallIntegerField(null=True)

    seed = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64, unique=True)
    # The seeds that took over after restores, as the record lists them. As secret as `seed`.
    renewals = models.JSONField(default=list)
    entrants = models.PositiveSmallIntegerField(default=0)
    # Those who have paid the fee and taken over a place.
    substitutes = models.PositiveSmallIntegerField(default=0)
    round = models.PositiveSmallIntegerField(default=0)
    # The entry that sat out, by the round's number as text.
    byes = models.JSONField(default=dict)
    # When the sweep takes it up. Null while it only waits for games, and once it has ended.
    due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="tournament_due", fields=["due_at"], condition=Q(due_at__isnull=False)
            ),
            models.Index(name="newest_tournaments", fields=["created_at", "id"]),
            models.Index(name="tournaments_by_status", fields=["status", "created_at", "id"]),
            models.Index(
                name="tournaments_of_club",
                fields=["club", "created_at", "id"],
                condition=Q(club__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def has_ended(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def by_correspondence(self) -> bool:
        return Game(turn_seconds=self.turn_seconds).by_correspondence

    @property
    def pot(self) -> int:
        return self.entry_fee * (self.entrants + self.substitutes)

    @property
    def holiday_limit(self) -> timedelta | None:
        if not self.holidays or self.holiday_days is None:
            return None
        return timedelta(days=self.holiday_days)

    @property
    def needs_presence(self) -> bool:
        """Whether a start without warning could cost an absent entrant their fee."""
        return bool(self.entry_fee) and not self.by_correspondence

    @property
    def takes_substitutes(self) -> bool:
        return self.status == Status.ACTIVE and standings.takes_substitutes(
            round=self.round, rounds=self.rounds, entry_fee=self.entry_fee
        )

    @property
    def takes_late_entries(self) -> bool:
        in_time = standings.in_first_half(round=self.round, rounds=self.rounds)
        return self.late_entry and self.status == Status.ACTIVE and in_time

    @property
    def bye(self) -> int | None:
        """The entry that sits out the round in play."""
        return self.byes.get(str(self.round)) if self.status == Status.ACTIVE else None

    @property
    def weekly(self) -> Weekly | None:
        return Weekly(**self.repeat) if self.repeat else None

    @property
    def expires_at(self) -> datetime | None:
        """When it is cancelled, if it is left to an organiser who never starts it."""
        waits = self.status == Status.OPEN and not self.starts_at
        return self.created_at + timedelta(days=30) if waits else None

    def record_change(self, entry: "Entry", kind: ChangeKind) -> None:
        """Saves an entry that has changed as a round ends, and adds that to the record."""
        entry.save()
        fee = self.entry_fee if kind in ("entered", "substituted") else None
        self.changes.create(
            round=self.round, entry=entry.number or 0, kind=kind, player=entry.player, fee=fee
        )


class Header(AppendOnly):
    """The terms and entrants, fixed at the start: every seed follows from them."""

    tournament = models.OneToOneField(
        Tournament, models.PROTECT, primary_key=True, related_name="header"
    )
    json = models.JSONField()


class Entry(models.Model):
    """A place in a tournament. Its score and its prize stay with it, whoever holds it."""

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, db_index=False, related_name="entries"
    )
    # Given at the start, or to a late entry as its round ends. Until then `id` stands in for it.
    number = models.PositiveSmallIntegerField(null=True)
    late = models.BooleanField(default=False)
    entrant = models.ForeignKey(Player, models.PROTECT, related_name="+")
    client_seed = models.CharField(max_length=64, blank=True)
    # Who holds it now. The fee stays the entrant's.
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    # What is to change when the round ends.
    leaving = models.BooleanField(default=False)
    substitute = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    accepted = models.BooleanField(default=False)

    stakes = models.IntegerField(default=0)
    games = models.PositiveSmallIntegerField(default=0)
    wins = models.PositiveSmallIntegerField(default=0)
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)
    withdrawn = models.BooleanField(default=False)
    # `stakes` after each round, up to the last that it played.
    history = models.JSONField(default=list)
    game = models.UUIDField(null=True)
    prize = models.PositiveBigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(name="one_entry_each", fields=["tournament", "player"]),
            models.UniqueConstraint(name="entry_once", fields=["tournament", "number"]),
        ]

    def __str__(self) -> str:
        return f"entry {self.number or 'to be numbered'}"

    @property
    def is_waiting(self) -> bool:
        """Whether it was entered late, and has yet to come in."""
        return self.late and self.number is None

    @property
    def score(self) -> Score:
        return Score(*(getattr(self, name) for name in Score._fields))

    def set_score(self, score: Score) -> None:
        vars(self).update(score._asdict())


class SubstituteFee(models.Model):
    """Held from when a substitute accepts a place. The row is deleted if the fee is returned."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="substitute_fees")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    # From when the place is theirs.
    in_pot = models.BooleanField(default=False)


class Exclusion(models.Model):
    """One whom the organiser removed, and who cannot enter again."""

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, db_index=False, related_name="exclusions"
    )
    player = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="excluded_once", fields=["tournament", "player"])
        ]


class Table(models.Model):
    """One table of one round, where the same seats play a series."""

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, db_index=False, related_name="tables"
    )
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    # The entries' numbers, by seat. None is a bot.
    seats = models.JSONField()
    games = models.JSONField(default=list)
    # The last of `games`. Its result is counted when the next is dealt, or the table is done.
    game = models.ForeignKey(Game, models.PROTECT, null=True, db_index=False, related_name="+")
    done = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="table_once", fields=["tournament", "round", "number"])
        ]
        indexes = [
            models.Index(name="tables_in_play", fields=["tournament"], condition=Q(done=False))
        ]

    def __str__(self) -> str:
        return f"round {self.round}, table {self.number}"


class Change(AppendOnly):
    """An entry that was given up, taken over or let in late when a round had ended."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="changes")
    round = models.PositiveSmallIntegerField()
    entry = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=16)
    player = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")
    # What a newcomer paid. Null for any other change, and for a substitution by 1.1.0.
    fee = models.PositiveIntegerField(null=True)


def involving(player: Player) -> Q:
    """Those that the player organises, or in which they paid for, hold or are offered a place."""
    entries = Entry.objects.filter(Q(entrant=player) | Q(player=player) | Q(substitute=player))
    return (
        Q(organiser=player)
        | Q(id__in=entries.values("tournament"))
        | Q(id__in=SubstituteFee.objects.filter(player=player).values("tournament"))
    )


def visible_to(player: Player | None) -> Q:
    """Without a code."""
    public = Q(private=False)
    return public | involving(player) | Q(club__in=clubs_of(player)) if player else public


def is_involved(player: Player | None, id: uuid.UUID) -> bool:
    return player is not None and Tournament.objects.filter(involving(player), id=id).exists()
