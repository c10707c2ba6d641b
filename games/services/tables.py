"""Getting a table together: opening it, and taking and leaving its seats."""

import secrets
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from accounts.models import Notice, Player
from accounts.services import ledger, players
from accounts.services.locks import locked_player, locked_players, save_and_wake
from games.engine.deal import commitment_to
from games.engine.payments import most_at_risk
from games.engine.rules import Rules
from games.models import Game, Seat
from games.services import moves, notices, settlement, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid

MAX_UNFINISHED_GAMES = 200
MAX_INVITATIONS = 200
MAX_STAKE_WITH_BOTS = 100


@dataclass(frozen=True, kw_only=True)
class Terms:
    ruleset: str
    rules: Rules
    players: int
    stake: int
    turn_seconds: int
    reserve_seconds: int
    missed_turns: int
    private: bool = False
    holidays: bool = False

    def as_columns(self) -> dict[str, Any]:
        return vars(self) | {"rules": self.rules.as_options()}


def open_table(
    *,
    creator: Player,
    terms: Terms,
    client_seed: str = "",
    invite: Sequence[str] = (),
    bots: Sequence[str] = (),
    expires_at: datetime | None = None,
) -> Sitting:
    if bots:
        _check_stake_for_bots(terms.stake)
    free = terms.players - 1 - len(invite) - len(bots)
    if free < 0:
        raise invalid(
            "bots" if bots else "invite",
            say(
                "With you, that is more than the table's {players} players.", players=terms.players
            ),
        )
    seats = [Seat(player=player) for player in (creator, *_invitees(invite, creator))]
    seats += [Seat() for _ in range(free)] + [Seat(bot=level) for level in bots]
    return lay_table(creator, terms, seats, client_seed, expires_at=expires_at)


def lay_table(
    creator: Player, terms: Terms, seats: Sequence[Seat], client_seed: str, **columns: Any
) -> Sitting:
    """Create the game with these seats, one of which is the creator's."""
    id = uuid.uuid4()
    game = Game(id=id, creator=creator, **{"series": id} | terms.as_columns() | columns)
    game.hold = terms.stake * most_at_risk(terms.rules, terms.players)
    game.invite_code = secrets.token_urlsafe(16) if terms.private else ""
    usual_wait = timedelta(days=14 if game.by_correspondence else 1)
    game.expires_at = game.due_at = game.expires_at or game.created_at + usual_wait
    with writing():
        with locked_players([seat.player_id for seat in seats if seat.player_id]) as locked:
            game.server_seed = locked[creator.id].take_seed()
            locked[creator.id].save(update_fields=["next_seed"])
            game.commitment = commitment_to(bytes.fromhex(game.server_seed))
            for number, seat in enumerate(seats):
                seat.game, seat.number = game, number
                seat.reserve = timedelta(seconds=0 if seat.bot else terms.reserve_seconds)
                if seat.player_id == creator.id:
                    _sit(game, seat, locked[creator.id], client_seed)
                elif seat.player_id:
                    _keep_for(seat, locked[seat.player_id])
            game.save(force_insert=True)
            Seat.objects.bulk_create(seats)
        with _changing_seats(id) as sitting:
            notices.tell(sitting, Notice.Type.INVITED, [s for s in sitting.seats if not s.joined])
    return sitting


def join(*, game_id: UUID, player: Player, client_seed: str, invite_code: str = "") -> Sitting:
    with _changing_seats(game_id) as sitting:
        sitting.check_visible(player, invite_code)
        kept = sitting.seat_for(player)
        if kept and kept.joined:
            raise Problem("already_seated", say("You already sit at this table."))
        _check_open(sitting.game)
        seat = kept or _free_seat(sitting)
        # All at once: the deal may be an instant win, which settles in this transaction.
        with locked_players([player.id, *(other.id for other in sitting.sitters)]) as locked:
            _sit(sitting.game, seat, locked[player.id], client_seed)
        seat.save()
    return sitting


def add_bot(*, game_id: UUID, player: Player, level: str) -> Sitting:
    with _changing_seats(game_id) as sitting:
        sitting.check_visible(player)
        if player.id != sitting.game.creator_id:
            raise Problem("forbidden", say("Only the table's creator adds bots."))
        _check_open(sitting.game)
        _check_stake_for_bots(sitting.game.stake)
        seat = _free_seat(sitting)
        seat.bot, seat.reserve = level, timedelta()
        seat.save()
    return sitting


def leave(*, game_id: UUID, player: Player) -> Sitting:
    with sittings.locked(game_id) as sitting:
        game, seat = sitting.game, sitting.own_seat(player, or_kept=True)
        if game.status != Game.Status.OPEN:
            raise _not_open(game)
        # A rematch is for the same seats, so it cannot go on without one of them.
        if player.id == game.creator_id or game.previous_id:
            settlement.cancel(sitting)
            return sitting
        if seat.joined:
            with locked_player(player.id) as current:
                settlement.stand_up(game, seat, current)
        seat.player, seat.joined, seat.client_seed = None, False, ""
        seat.save()
        game.version += 1
        sitting.save()
    return sitting


def decline_all_invitations(*, player_id: UUID, **_: object) -> None:
    for seat in Seat.objects.filter(player_id=player_id, unfinished=True, joined=False):
        # The table may have been cancelled meanwhile.
        with suppress(Problem):
            leave(game_id=seat.game_id, player=Player(id=player_id))


@contextmanager
def _changing_seats(game_id: UUID) -> Iterator[Sitting]:
    """The game under its lock. The change that fills the last seat deals."""
    with sittings.locked(game_id) as sitting:
        yield sitting
        sitting.game.version += 1
        if all(seat.joined or seat.bot for seat in sitting.seats):
            moves.deal(sitting)
        else:
            sitting.save()


def _sit(game: Game, seat: Seat, player: Player, client_seed: str) -> None:
    players.check_active(player)
    if player.unfinished_games >= MAX_UNFINISHED_GAMES:
        raise Problem(
            "too_many_games",
            say(
                "You already sit at {most} unfinished games. Finish or leave one.",
                most=MAX_UNFINISHED_GAMES,
            ),
        )
    player.unfinished_games += 1
    _keep_for(seat, player)
    seat.joined, seat.client_seed = True, client_seed
    ledger.hold(player, amount=game.hold, game=game.id, stay=seat.stay)


def _keep_for(seat: Seat, player: Player) -> None:
    save_and_wake(player, "unfinished_games")
    seat.player, seat.stay = player, player.version


def _invitees(usernames: Sequence[str], creator: Player) -> list[Player]:
    found: list[Player] = []
    for name in usernames:
        player = Player.objects.named(name).filter(is_active=True).first()
        if player is None:
            raise invalid("invite", say("No player is called {name}.", name=name))
        if player == creator or player in found:
            raise invalid("invite", say("{name} has a seat already.", name=name))
        waiting = Seat.objects.filter(player=player, unfinished=True, joined=False)
        if waiting.count() >= MAX_INVITATIONS:
            raise invalid("invite", say("{name} has too many invitations waiting.", name=name))
        found.append(player)
    return found


def _free_seat(sitting: Sitting) -> Seat:
    for seat in sitting.seats:
        if seat.is_free:
            return seat
    raise Problem("not_open", say("The seats that are left are kept for invited players."))


def _check_open(game: Game) -> None:
    if game.status != Game.Status.OPEN or (game.expires_at and game.expires_at <= clock.now()):
        raise _not_open(game)


def _not_open(game: Game) -> Problem:
    if game.started_at:
        return Problem("not_open", say("The cards have been dealt."))
    return Problem("not_open", say("This table was cancelled or has expired."))


def _check_stake_for_bots(stake: int) -> None:
    if stake > MAX_STAKE_WITH_BOTS:
        raise invalid(
            "stake",
            say("At a table with a bot the stake is at most {most}.", most=MAX_STAKE_WITH_BOTS),
        )
