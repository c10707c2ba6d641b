"""A game as one caller may see it. Every answer and every stream gets its games from here."""

from datetime import datetime
from functools import lru_cache
from typing import Annotated, Literal
from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from accounts.schemas.players import Player
from games import models
from games.bots.levels import LEVELS
from games.engine import notation
from games.engine.cards import names
from games.engine.notation import (
    CardsJson,
    Json,
    PeekedJson,
    ResultJson,
    RulesJson,
    TableJson,
    WouldCoverJson,
)
from games.engine.payments import most_at_risk
from games.engine.rules import Rules
from games.engine.rulesets import house_rules
from games.engine.view import PublicView, public_view, seat_view
from games.services import clocks, presence
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.answers import Output, Time, about, one_of

_NO_POSITION: Json = {"turn": None, "trick": 0, "table": None, "move_count": 0, "result": None}
_NO_CARDS: Json = {"cards_left": 0, "declined": False, "locked_out": False, "place": None}
_NO_HAND: Json = {"hand": [], "legal_plays": [], "can_pass": False, "peeks_left": 0, "peeked": []}


class Clock(Output):
    turn_seconds: int
    reserve_seconds: int
    missed_turns: int


class Seat(Output):
    seat: int
    player: Player | None
    bot: Annotated[str, one_of(LEVELS)] | None
    invited: Annotated[Player | None, about("The player for whom this free seat is kept.")]
    invitation_declined: Annotated[bool, about("Whether that is why this seat is free.")]
    present: Annotated[
        bool | None,
        about(
            "At an open table with turns under an hour. Like `now`, it is not part of `version`."
        ),
    ]
    return_by: Annotated[
        Time | None,
        about(
            "While a full table waits for this player: when they lose the seat. "
            "It stays on a table that was cancelled because its creator did not return."
        ),
    ]
    client_seed: str
    state: Literal["free", "waiting", "playing", "out", "resigned", "frozen"]
    cards_left: int
    declined: bool
    locked_out: bool
    place: int | None
    timed_out: Annotated[bool, about("Whether it was the clock that resigned this seat.")]
    away_until: Annotated[Time | None, about("When its clock runs again, if a holiday stops it.")]
    reserve_seconds: Annotated[int, about("As it stood when the present turn began.")]
    series_stakes: Annotated[int, about("The running score of the series, up to this game.")]
    rating_change: Annotated[
        int | None, about("Once the game has finished, if it rated this seat's player.")
    ]


class Orders(Output):
    auto_pass: bool
    trick: int | None
    pass_trick: bool
    play: CardsJson | None


class You(Output):
    seat: int
    hand: CardsJson
    legal_plays: Annotated[list[CardsJson], about("Fewest cards first, then lowest.")]
    can_pass: bool
    peeks_left: int
    peeked: list[PeekedJson]
    orders: Orders
    would_cover: WouldCoverJson | UnsetType = UNSET


class TournamentTable(Output):
    """Where a game stands in its tournament."""

    id: UUID
    round: int | None
    table: int | None


class Game(Output):
    """A game as the caller may see it."""

    id: UUID
    status: Annotated[str, one_of(models.Game.Status.values)]
    version: Annotated[int, about("Rises with every change that all can see.")]
    creator: Annotated[UUID, about("The id of the player who opened the table.")]
    created_at: Time
    started_at: Annotated[Time | None, about("When the cards were dealt.")]
    finished_at: Annotated[Time | None, about("Null for a cancelled game too.")]
    ruleset: str
    rules: RulesJson
    house_rules: Annotated[Json, about("The options that differ from the rule set.")]
    rated: Annotated[bool, about("Whether it moved a rating; until it ends, whether it can.")]
    stake: int
    hold: Annotated[int, about("The chips that each seat sets aside.")]
    max_loss: Annotated[int, about("The most stakes that one seat can lose.")]
    clock: Clock
    holidays: Annotated[bool, about("Whether a seat's clock stands still while it is away.")]
    private: bool
    invite_code: str | None
    invite_url: str | None
    expires_at: Time | None
    commitment: str
    server_seed: Annotated[str | None, about("Once the game has finished.")]
    series: UUID
    previous: UUID | None
    rematch: UUID | None
    tournament: TournamentTable | None
    club: UUID | None
    seats: list[Seat]
    turn: int | None
    deadline: Annotated[Time | None, about("Null on a bot's turn.")]
    now: Annotated[Time, about("The server's time, to measure `deadline` against.")]
    trick: Annotated[int, about("From 1; 0 before the deal.")]
    table: TableJson | None
    move_count: int
    head: Annotated[str | None, about("The latest hash of the history.")]
    you: Annotated[You | None, about("Null for a spectator.")]
    result: ResultJson | None


def to_spectators(sitting: Sitting) -> Game:
    game, now = sitting.game, clock.now()
    public = public_view(sitting.state) if sitting.dealt else None
    return Game.of(
        game,
        creator=game.creator_id,
        **_rules(game.ruleset, sitting.rules, game.players),
        clock=Clock.of(game),
        invite_code=None,
        invite_url=None,
        server_seed=game.server_seed if game.status == models.Game.Status.FINISHED else None,
        previous=game.previous_id,
        rematch=game.rematch_id,
        tournament=game.tournament
        and TournamentTable(game.tournament, game.tournament_round, game.tournament_table),
        seats=[_seat(game, seat, public, now) for seat in sitting.seats],
        now=now,
        head=game.head or None,
        you=None,
        **(notation.position_json(public, game.stake) if public else _NO_POSITION),
    )


def to_seat(public: Game, sitting: Sitting, seat: models.Seat | None) -> Game:
    """Adds what only a seat may see. Anyone else is given `public` itself."""
    if not (seat and seat.joined):
        return public
    code = sitting.game.invite_code if public.private else None
    path = code and f"/play/{public.id}?invite_code={code}"
    return replace(public, invite_code=code, invite_url=path, you=_you(sitting, seat))


def at_site(game: Game, site: str) -> Game:
    """Makes the path that `to_seat` gave as the invitation a whole URL."""
    return replace(game, invite_url=site + game.invite_url) if game.invite_url else game


@lru_cache(maxsize=256)
def _rules(ruleset: str, rules: Rules, players: int) -> Json:
    return {
        "rules": rules.as_options(),
        "house_rules": house_rules(ruleset, rules),
        "max_loss": most_at_risk(rules, players),
    }


def _seat(game: models.Game, seat: models.Seat, public: PublicView | None, now: datetime) -> Seat:
    before_deal = {"state": "waiting" if seat.joined or seat.bot else "free", **_NO_CARDS}
    person = Player.of(seat.player) if seat.player else None
    return Seat.of(
        seat,
        player=person if seat.joined else None,
        bot=seat.bot or None,
        invited=None if seat.joined else person,
        invitation_declined=seat.invitation_declined and seat.is_free,
        present=presence.is_present(game, seat, now),
        away_until=clocks.away_until(game, seat, now),
        reserve_seconds=round(seat.reserve.total_seconds()),
        **(
            notation.seat_json(public, seat.number)
            if public
            else {"seat": seat.number, **before_deal}
        ),
    )


def _you(sitting: Sitting, seat: models.Seat) -> You:
    hand = notation.you_json(seat_view(sitting.state, seat.number)) if sitting.dealt else _NO_HAND
    play = names(seat.order_play) if seat.order_play else None
    orders = Orders(seat.auto_pass, seat.order_trick, seat.order_pass_trick, play)
    return You(**{"seat": seat.number, **hand}, orders=orders)
