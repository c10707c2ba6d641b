"""The notices about a game: the text of each, and whether it is still worth sending."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_datetime
from django.utils.translation import get_language

from accounts.models import Player
from accounts.moderation.services import blocks
from accounts.notices.kinds import News, Subject, kind
from accounts.notices.models import Notice
from games.models import Game, Seat
from games.services import clocks, notices, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import snapshot
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say

Type = Notice.Type

FROM_ONE_HOST = Rate("notices of one host's tables", 20, 3600)
FROM_STRANGERS = Rate("notices of strangers' tables", 20, 3600)
CALLS_BACK = Rate("notices that a table waits", 20, 3600)

_SUITS = str.maketrans("SCDH", "♠♣♦♥")


def _not_a_nuisance(notice: Notice) -> bool:
    """Anyone can open tables without end. Strangers share one allowance, and use up no other."""
    reader = notice.player_id
    host = Game.objects.filter(id__in=[notice.game]).values_list("creator", flat=True).get()
    if not FROM_ONE_HOST.allows((reader, host)):
        return False
    played = Seat.objects.filter(player=reader, game__status=Game.Status.FINISHED)
    known = host == reader or played.filter(game__seats__player=host).exists()
    return known or FROM_STRANGERS.allows(reader)


@kind(Type.INVITED, Subject.GAME, allowance=_not_a_nuisance)
def invited(notice: Notice) -> News | None:
    table = _Table(notice)
    if table.game.status != Game.Status.OPEN or not table.mine or table.mine.joined:
        return None
    title = say("{name} invites you to a game", name=_name_of(table.game.creator))
    return table.news(
        title,
        say("At the table: {names}.", names=table.others),
        say("The stake is {stake}.", stake=table.game.stake),
        table.dated(say("The table closes on"), table.game.expires_at),
    )


@kind(Type.INVITATION_DECLINED, Subject.GAME, allowance=_not_a_nuisance)
def invitation_declined(notice: Notice) -> News | None:
    table = _Table(notice)
    if table.game.status != Game.Status.OPEN:
        return None
    advice = say("A seat at your table is free. Invite someone else, or close the table.")
    return table.news(say("Your invitation was declined"), advice)


@kind(notices.INVITATION_WITHDRAWN, Subject.GAME, channels=[])
def invitation_withdrawn(notice: Notice) -> None:
    """Only in the feed, which will tell the reader no more of this table."""


def _not_too_often(notice: Notice) -> bool:
    """Another player can fill a table and leave it again without end."""
    return CALLS_BACK.allows((notice.player_id, notice.game))


@kind(notices.TABLE_WAITING, Subject.GAME, allowance=_not_too_often)
def table_waiting(notice: Notice) -> News | None:
    table = _Table(notice)
    if table.game.status != Game.Status.OPEN or not (table.mine and table.mine.return_by):
        return None
    return table.news(
        say("Your table is full and waits for you"),
        say("At the table: {names}.", names=table.others),
        table.dated(say("To keep your seat, come back by"), table.mine.return_by),
    )


@kind(notices.SEAT_LOST, Subject.GAME)
def seat_lost(notice: Notice) -> News | None:
    table = _Table(notice)
    if table.mine:
        return None
    if blocks.is_blocked(notice.player_id, by=[table.game.creator_id]):
        text = say("The player who opened the table freed your seat. No chips are held for it.")
    else:
        text = say("The table was full and you were away. No chips are held for it.")
    return News(say("You no longer have your seat"), text, "/")


@kind(Type.GAME_STARTED, Subject.GAME, gathered=True)
def game_started(notice: Notice) -> News | None:
    table = _Table(notice)
    if table.game.status != Game.Status.ACTIVE or table.i_moved:
        return None
    title = say("Your game with {names} has started", names=table.others)
    return table.news(title, table.last_play, table.my_deadline)


@kind(Type.YOUR_TURN, Subject.GAME, gathered=True, in_feed=False)
def your_turn(notice: Notice) -> News | None:
    table = _Table(notice)
    if not table.still_waits:
        return None
    title = say("Your turn against {names}", names=table.others)
    return table.news(title, table.last_play, table.my_deadline)


@kind(Type.DEADLINE_NEAR, Subject.GAME, gathered=True, in_feed=False)
def deadline_near(notice: Notice) -> News | None:
    table = _Table(notice)
    if not table.still_waits or (
        table.mine and clocks.away_until(table.game, table.mine, clock.now())
    ):
        return None
    title = say("Your time is running out against {names}", names=table.others)
    return table.news(title, table.last_play, table.my_deadline)


@kind(Type.GAME_FINISHED, Subject.GAME)
def game_finished(notice: Notice) -> News:
    table = _Table(notice)
    title = say("Your game with {names} has finished", names=table.others)
    return table.news(title, table.last_play, *table.resignations, table.my_result)


@kind(Type.GAME_CANCELLED, Subject.GAME, allowance=_not_a_nuisance)
def game_cancelled(notice: Notice) -> News:
    table = _Table(notice)
    text = say(
        "The table that {name} opened has closed, and no chips are held for it.",
        name=_name_of(table.game.creator),
    )
    return table.news(say("Your game was cancelled"), text)


class _Table:
    """What a notice's reader may be told of its game. No hand is ever read here."""

    def __init__(self, notice: Notice) -> None:
        assert notice.game is not None
        self.notice, self.reader = notice, notice.player
        # At one moment, so that the head is that of the move that it is numbered with.
        with snapshot():
            self.sitting: Sitting = sittings.load(notice.game)
            self.game = self.sitting.game
            self.moves = list(self.game.moves.order_by("number"))
        self.mine = self.sitting.seat_for(self.reader)

    def news(self, title: str, *sentences: str) -> News:
        head = self.game.head and say(
            "Head after move {number}: {head}", number=len(self.moves), head=self.game.head
        )
        return News(title, "\n".join(filter(None, sentences)), f"/play/{self.game.id}", head)

    @property
    def still_waits(self) -> bool:
        """Whether the turn that the notice was written in has yet to be taken."""
        began = self.game.turn_started_at
        return self.game.waiting_for_id == self.reader.id and bool(
            began and began <= self.notice.at
        )

    @property
    def i_moved(self) -> bool:
        return any(self.mine and move.seat == self.mine.number for move in self.moves)

    @property
    def others(self) -> str:
        taken = [s for s in self.sitting.seats if s is not self.mine and not s.is_free]
        return ", ".join(map(_name_at, taken))

    @property
    def last_play(self) -> str:
        play = next((move for move in reversed(self.moves) if move.action == "play"), None)
        if play is None:
            return say("No card has been played.")
        seat, cards = self.sitting.seats[play.seat], play.cards.translate(_SUITS)
        if seat is self.mine:
            return say("You played {cards}.", cards=cards)
        return say("{name} played {cards}.", name=_name_at(seat), cards=cards)

    @property
    def resignations(self) -> Iterator[str]:
        for move in self.moves:
            if move.action != "resign":
                continue
            seat = self.sitting.seats[move.seat]
            mine, name = seat is self.mine, _name_at(seat)
            if move.by == "operator" and mine:
                yield say("You were resigned by the operator.")
            elif move.by == "operator":
                yield say("{name} was resigned by the operator.", name=name)
            elif move.by == "withdrawal" and mine:
                yield say("You were withdrawn from the tournament.")
            elif move.by == "withdrawal":
                yield say("{name} was withdrawn from the tournament.", name=name)
            elif mine:
                yield say("You ran out of time.") if seat.timed_out else say("You resigned.")
            elif seat.timed_out:
                yield say("{name} ran out of time.", name=name)
            else:
                yield say("{name} resigned.", name=name)

    @property
    def my_deadline(self) -> str:
        if self.game.waiting_for_id != self.reader.id:
            return ""
        return self.dated(say("Move by"), self.game.deadline)

    @property
    def my_result(self) -> str:
        result = self.sitting.state.result
        assert result is not None
        assert self.mine is not None
        place = say(
            "Your place: {place} of {players}.",
            place=result.places[self.mine.number],
            players=self.game.players,
        )
        if not self.game.stake:
            return place
        chips = result.stakes_won(self.mine.number) * self.game.stake
        return f"{place} " + say("Chips: {chips}.", chips=format(chips, "+"))

    def dated(self, lead: str, moment: datetime | None) -> str:
        if moment is None:
            return ""
        zone = self.reader.time_zone
        local = format_datetime(moment, "EEEE d MMMM, HH:mm", ZoneInfo(zone), get_language())
        return f"{lead} {local} ({zone})."


def _name_at(seat: Seat) -> str:
    return _name_of(seat.player) if seat.player else say("a bot")


def _name_of(player: Player) -> str:
    return player.username or say("a deleted player")
