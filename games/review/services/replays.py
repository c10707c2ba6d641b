"""A finished game, played through again from its rows."""

from copy import copy

from games.engine.cards import cards_in
from games.engine.state import Move
from games.models import Game
from games.review import positions
from games.review.positions import Position
from games.services import records
from games.services.sittings import Sitting


def moves_of(sitting: Sitting) -> list[Move]:
    return [
        Move(move.seat, move.action, cards_in(move.cards), move.target)
        for move in records.history_of(sitting)
    ]


def positions_of(sitting: Sitting) -> dict[int, Position]:
    return positions.positions(records.first_state(sitting), moves_of(sitting))


def chosen_by_players(sitting: Sitting) -> set[int]:
    """The numbers of the moves that were made by neither a bot of the house nor the clock."""
    return {
        move.number
        for move in records.moves_of(sitting)
        if sitting.seats[move.seat].sitter and move.by != "timeout"
    }


def rewound(sitting: Sitting, position: Position) -> Sitting:
    """A copy of the game as it stood then, to be shown and never saved."""
    game, seats = copy(sitting.game), [copy(seat) for seat in sitting.seats]
    game.status, game.version, game.head = Game.Status.ACTIVE, 0, ""
    game.finished_at = game.rematch_id = None
    result = sitting.state.result
    assert result is not None
    for seat in seats:
        seat.series_stakes -= result.stakes_won(seat.number)
        seat.timed_out &= not position.state.in_play(seat.number)
        seat.rating_change = None
    then = Sitting(game, seats)
    then.state = position.state
    return then
