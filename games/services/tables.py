"""Getting a table together: opening it, and taking and leaving its seats."""

import secrets
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from accounts.models import Player
from accounts.moderation.services import blocks
from accounts.notices.models import Notice
from accounts.services.locks import locked_player, locked_players
from games.engine.deal import commitment_to
from games.engine.payments import most_at_risk
from games.engine.rules import Rules
from games.models import Game, Seat
from games.programs import services as programs
from games.services import (
    house,
    invitations,
    levels,
    lobby,
    notices,
    outages,
    seating,
    settlement,
    sittings,
)
from games.services.sittings import Sitting
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid, not_found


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
    address: str = "",
    club: UUID | None = None,
) -> Sitting:
    free = terms.players - 1 - len(invite) - len(bots)
    if free < 0:
        raise invalid(
            "bots" if bots else "invite",
            say(
                "With you, that is more than the table's {players} players.", players=terms.players
            ),
        )
    people = [creator]
    for name in invite:
        people.append(invitations.invitee(name, seated=people, field="invite"))
    seats = [Seat(player=player) for player in people]
    seats += [Seat() for _ in range(free)] + [Seat(bot=level) for level in bots]
    with locked_players(player.id for player in people):
        for player in people[1:]:
            invitations.check_welcome(host=creator, player=player, field="invite")
        return lay_table(
            creator,
            terms,
            seats,
            client_seed,
            address,
            expires_at=expires_at,
            by_invitation=bool(invite),
            club=club,
        )


def lay_table(
    creator: Player,
    terms: Terms,
    seats: Sequence[Seat],
    client_seed: str,
    address: str = "",
    **columns: Any,
) -> Sitting:
    """Create the game with these seats, one of which is the creator's."""
    bots = sum(bool(seat.bot) for seat in seats)
    if bots:
        levels.check_available((seat.bot for seat in seats), field="bots")
        house.check_terms(terms.rules, terms.players, terms.stake)
    outages.refuse_new_tables()
    id = uuid.uuid4()
    game = Game(id=id, creator=creator, **{"series": id} | terms.as_columns() | columns)
    game.hold = terms.stake * most_at_risk(terms.rules, terms.players)
    game.invite_code = secrets.token_urlsafe(16) if terms.private else ""
    usual_wait = timedelta(days=14 if game.by_correspondence else 1)
    game.expires_at = game.due_at = game.expires_at or game.created_at + usual_wait
    with writing():
        with locked_players([seat.player_id for seat in seats if seat.player_id]) as locked:
            if bots and terms.stake:
                house.check_winnings(locked[creator.id])
            if not terms.private and bots < terms.players - 1:
                lobby.enter(game, address)
            game.server_seed = locked[creator.id].take_seed()
            game.commitment = commitment_to(bytes.fromhex(game.server_seed))
            for number, seat in enumerate(seats):
                seat.game, seat.number = game, number
                seat.reserve = timedelta(seconds=0 if seat.bot else terms.reserve_seconds)
                if seat.player_id == creator.id:
                    seating.sit(game, seat, locked[creator.id], client_seed)
                elif seat.player_id:
                    seating.keep_for(seat, locked[seat.player_id])
            game.save(force_insert=True)
            Seat.objects.bulk_create(seats)
        with seating.changing(id) as sitting:
            kept = [seat for seat in sitting.seats if not seat.joined]
            notices.tell(sitting, Notice.Type.INVITED, kept, by=creator.id)
    return sitting


def join(*, game_id: UUID, player: Player, client_seed: str, invite_code: str = "") -> Sitting:
    with seating.changing(game_id) as sitting:
        sitting.check_visible(player, invite_code)
        kept = sitting.seat_for(player)
        if kept and kept.joined:
            raise Problem("already_seated", say("You already sit at this table."))
        seating.check_open(sitting.game)
        seat = kept or seating.free_seat(sitting)
        others = [other.id for other in sitting.sitters]
        # All at once: the deal may be an instant win, which settles in this transaction.
        with locked_players([player.id, *others]) as locked:
            if blocks.is_blocked(player.id, by=others):
                raise Problem("forbidden", say("This table is not open to you."))
            if not all(locked[id].is_active for id in others):
                raise Problem("not_open", say("A player at this table has left the service."))
            if not kept:
                programs.check_may_join(
                    locked[player.id], sitting.game, sitting.sitters, invite_code
                )
            check_house(sitting, locked[player.id])
            seating.sit(sitting.game, seat, locked[player.id], client_seed)
        seat.save()
    return sitting


def check_house(sitting: Sitting, player: Player) -> None:
    """Refuses a newcomer whom the house would not play at this table."""
    if sitting.game.stake and sitting.has_bots:
        # An earlier release may have opened it, on terms that are refused now.
        house.check_terms(sitting.rules, sitting.game.players, sitting.game.stake)
        house.check_winnings(player)


def add_bot(*, game_id: UUID, player: Player, level: str) -> Sitting:
    with _hosting(game_id, player) as sitting:
        game = sitting.game
        levels.check_available([level], field="level")
        house.check_terms(sitting.rules, game.players, game.stake)
        seat = seating.free_seat(sitting)
        if game.stake and not sitting.has_bots:
            with locked_players(sitter.id for sitter in sitting.sitters) as locked:
                for sitter in locked.values():
                    house.check_winnings(sitter)
        seat.bot, seat.reserve = level, timedelta()
        seat.save()
    return sitting


def invite(*, game_id: UUID, player: Player, username: str, seat: int | None = None) -> Sitting:
    """Keep a free seat, or else the first one, for another player."""
    with _hosting(game_id, player) as sitting:
        seated = [each.player for each in sitting.seats if each.player]
        guest = invitations.invitee(username, seated=seated, field="username")
        if blocks.is_blocked(guest.id, by=[s.id for s in sitting.sitters if s != player]):
            why = say("{name} cannot be invited to this table.", name=guest.username)
            raise invalid("username", why)
        if seat is not None and seat >= len(sitting.seats):
            raise invalid("seat", say("There is no seat {seat}.", seat=seat))
        kept = seating.free_seat(sitting) if seat is None else sitting.seats[seat]
        if not kept.is_free:
            raise Problem("not_open", say("That seat is not free."))
        with locked_player(guest.id) as guest:
            invitations.check_welcome(host=player, player=guest, field="username")
            programs.check_may_invite(guest, player, sitting.sitters)
            seating.keep_for(kept, guest)
        kept.save()
        sitting.game.by_invitation = True
        notices.tell(sitting, Notice.Type.INVITED, [kept], by=player.id)
    return sitting


def clear_seat(*, game_id: UUID, player: Player, seat: int) -> Sitting:
    """Take back an invitation, or send away a bot or a player whom the creator has blocked."""
    with _hosting(game_id, player) as sitting:
        if seat >= len(sitting.seats):
            raise not_found()
        cleared = sitting.seats[seat]
        if (sitter := cleared.sitter) is None:
            notices.tell(sitting, notices.INVITATION_WITHDRAWN, [cleared], by=player.id)
        elif blocks.is_blocked(sitter.id, by=[player.id]):
            with locked_player(sitter.id) as current:
                settlement.stand_up(sitting.game, cleared, current)
            notices.tell(sitting, notices.SEAT_LOST, [cleared], by=player.id)
        else:
            why = say("A player who has sat down keeps the seat, unless you block them.")
            raise Problem("already_seated", why)
        seating.vacate(sitting.game, cleared)
    return sitting


def leave(*, game_id: UUID, player: Player) -> Sitting:
    with sittings.locked(game_id) as sitting:
        game, seat = sitting.game, sitting.own_seat(player, or_kept=True)
        if game.status != Game.Status.OPEN:
            raise seating.not_open(game)
        if not seat.joined:
            hosts = [each for each in sitting.seats if each.player_id == game.creator_id]
            notices.tell(sitting, Notice.Type.INVITATION_DECLINED, hosts, by=player.id)
        # A rematch is off if one of the last game's players says no, but not if a substitute does.
        if player.id == game.creator_id or (
            game.previous_id and sittings.load(game.previous_id).seat_for(player)
        ):
            seating.cancel(sitting)
            return sitting
        if seat.joined:
            with locked_player(player.id) as current:
                settlement.stand_up(game, seat, current)
        seating.vacate(game, seat, declined=not seat.joined)
        seating.changed(sitting)
    return sitting


@contextmanager
def _hosting(game_id: UUID, player: Player) -> Iterator[Sitting]:
    with seating.changing(game_id) as sitting:
        sitting.check_visible(player)
        if player.id != sitting.game.creator_id:
            raise Problem("forbidden", say("Only the table's creator arranges its seats."))
        seating.check_open(sitting.game)
        yield sitting
