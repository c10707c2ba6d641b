"""The next game of a series: the same seats and terms."""

from dataclasses import fields, replace
from uuid import UUID

from accounts.models import Player
from accounts.moderation.models import Block
from accounts.moderation.services import blocks
from accounts.services.locks import locked_players
from games.clubs.models import is_member
from games.models import Game, Seat
from games.services import sittings, tables
from games.services.series import opener_after
from games.services.sittings import Sitting
from games.services.tables import Terms
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

MAX_OFFERS = 3
"""How often one player may open the rematch of one game."""


def rematch(*, game_id: UUID, player: Player, client_seed: str) -> Sitting:
    """The first caller opens it and the others join. Asking again only shows it."""
    with sittings.locked(game_id) as previous:
        previous.own_seat(player)
        previous.check_finished()
        _check_series(previous.game)
        if previous.game.rematch_id:
            sitting = sittings.load(previous.game.rematch_id, lock=True)
            if sitting.game.status != Game.Status.CANCELLED:
                return _accept(sitting, player, client_seed)
        sitting = _open(previous, player, client_seed)
        previous.game.rematch = sitting.game
        previous.game.version += 1
        previous.save()
    return sitting


def obstacle(*, game_id: UUID, player: Player) -> Problem | None:
    """What would refuse this player's offer of a rematch, apart from chips and quotas."""
    previous = sittings.load(game_id)
    previous.own_seat(player)
    previous.check_finished()
    try:
        _check_series(previous.game)
        _check_offer(previous.game, player, {each.id: each for each in previous.sitters})
    except Problem as problem:
        return problem
    return None


def _check_series(game: Game) -> None:
    if game.tournament:
        raise Problem("not_open", say("A tournament deals its own games, with no rematches."))


def _accept(sitting: Sitting, player: Player, client_seed: str) -> Sitting:
    seat = sitting.seat_for(player)
    if seat is None:
        raise Problem("not_open", say("This rematch no longer keeps a seat for you."))
    if seat.joined:
        return sitting
    return tables.join(game_id=sitting.game.id, player=player, client_seed=client_seed)


def _open(previous: Sitting, creator: Player, client_seed: str) -> Sitting:
    game = previous.game
    terms = Terms(**{field.name: getattr(game, field.name) for field in fields(Terms)})
    seats = [
        Seat(player=s.player, bot=s.bot, series_stakes=s.series_stakes) for s in previous.seats
    ]
    with locked_players(player.id for player in previous.sitters) as locked:
        _check_offer(game, creator, locked)
        return tables.lay_table(
            creator,
            replace(terms, rules=previous.rules),
            seats,
            client_seed,
            series=game.series,
            previous=game,
            opener=opener_after(previous),
            by_invitation=True,
            # Only a member adds to a club's games.
            club=game.club if is_member(creator, game.club) else None,
        )


def _check_offer(game: Game, creator: Player, players: dict[UUID, Player]) -> None:
    if not all(player.is_active for player in players.values()):
        raise Problem(
            "not_open",
            say("One of this game's players has left the service, so there can be no rematch."),
        )
    if blocks.is_blocked(creator.id, by=players):
        raise Problem("forbidden", say("There can be no rematch with these players."))
    if Block.objects.filter(player=creator, blocked__in=players).exists():
        raise Problem(
            "forbidden", say("You have blocked a player of this game, so there can be no rematch.")
        )
    offers = Game.objects.filter(series=game.series, previous=game, creator=creator)
    if offers.count() >= MAX_OFFERS:
        raise Problem(
            "not_open",
            say("You have offered this rematch {most} times. Another player may.", most=MAX_OFFERS),
        )
