"""The next game of a series: the same seats and terms."""

from dataclasses import fields, replace
from uuid import UUID

from accounts.models import Player
from games.models import Game, Seat
from games.services import sittings, tables
from games.services.sittings import Sitting
from games.services.tables import Terms
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem


def rematch(*, game_id: UUID, player: Player, client_seed: str) -> Sitting:
    """The first caller opens it and the others join. Asking again only shows it."""
    with sittings.locked(game_id) as previous:
        seat = previous.own_seat(player)
        previous.check_finished()
        if previous.game.tournament:
            raise Problem("not_open", say("A tournament deals its own games, with no rematches."))
        if previous.game.rematch_id:
            sitting = sittings.load(previous.game.rematch_id, lock=True)
            if sitting.game.status != Game.Status.CANCELLED:
                if sitting.seats[seat.number].joined:
                    return sitting
                return tables.join(game_id=sitting.game.id, player=player, client_seed=client_seed)
        sitting = _open(previous, player, client_seed)
        previous.game.rematch = sitting.game
        previous.game.save(update_fields=["rematch"])
        previous.game.version += 1
        previous.save()
    return sitting


def opener_after(previous: Sitting) -> int | None:
    result = previous.state.result
    if result and previous.rules.first_lead == "winner" and not result.instant_win:
        return result.winner
    return None


def _open(previous: Sitting, creator: Player, client_seed: str) -> Sitting:
    if not all(player.is_active for player in previous.sitters):
        raise Problem(
            "not_open",
            say("One of this game's players has left the service, so there can be no rematch."),
        )
    game = previous.game
    terms = Terms(**{field.name: getattr(game, field.name) for field in fields(Terms)})
    seats = [
        Seat(player=s.player, bot=s.bot, series_stakes=s.series_stakes) for s in previous.seats
    ]
    return tables.lay_table(
        creator,
        replace(terms, rules=previous.rules),
        seats,
        client_seed,
        series=game.series,
        previous=game,
        opener=opener_after(previous),
    )
