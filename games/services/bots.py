"""Bots' turns, and the hint. A bot is handed its seat's view and the history, nothing more."""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django.db import Error

from accounts.models import Player
from games.bots.levels import NotReady, advise, decide, interject, warm_up
from games.engine.legality import check_in_play
from games.engine.state import Move
from games.engine.view import seat_view
from games.models import Game
from games.services import jumps, levels, moves, records, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import unlocked, writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem


def take_turn(*, game_id: UUID, version: int) -> None:
    """A bot jumps in, or else the one on turn moves.

    Does nothing unless the game is still at `version`, so it is safe late or twice.
    """
    seen = sittings.load(game_id)
    # Thinking happens outside the transaction, where it holds nobody up.
    if seen.game.version != version or not (move := _next_move(seen)):
        return
    with sittings.locked(game_id) as sitting:
        if sitting.game.version == version:
            moves.make(sitting, move, by="bot")


def prepare_search(may_load_later: Callable[[], object]) -> None:
    """For a thread of the bots' worker: `warm_up`, and wake the games that wait for the search."""
    if not warm_up(may_load_later):
        levels.announce_failed_search()
        return
    games = Game.objects.filter(status=Game.Status.ACTIVE, waiting_for=None)
    # If this fails, their leases run out a few seconds later.
    with suppress(Error), writing():
        unlocked(games).update(due_at=clock.now())


def hint(*, sitting: Sitting, player: Player) -> Move:
    seat = sitting.own_seat(player)
    if sitting.game.stake or not all(other.bot for other in sitting.seats if other is not seat):
        raise Problem(
            "forbidden",
            say("Hints are given only when every other seat is a bot and the stake is 0."),
        )
    sitting.check_dealt()
    with moves.refusals_as_problems():
        check_in_play(sitting.state, seat.number)
        if seat is not sitting.on_turn:
            raise Problem("not_your_turn", say("A hint is given when it is your turn."))
    return advise(seat_view(sitting.state, seat.number), records.history_of(sitting))


def _next_move(sitting: Sitting) -> Move | None:
    for jumper in jumps.jumpers(sitting, clock.now()):
        view = seat_view(sitting.state, jumper.number)
        if view.legal_plays and (move := interject(jumper.bot, view, records.history_of(sitting))):
            return move
    if not ((seat := sitting.on_turn) and seat.bot):
        return None
    try:
        return decide(seat.bot, seat_view(sitting.state, seat.number), records.history_of(sitting))
    except NotReady:
        # A bot has no clock. The game stays due, and the sweep offers it again.
        return None
