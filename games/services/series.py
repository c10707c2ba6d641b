"""What carries over between games of a series: the opener and scores. Not to a new player."""

from collections.abc import Sequence

from games.models import Seat
from games.services.sittings import Sitting


def opener_after(previous: Sitting, seats: Sequence[Seat] = ()) -> int | None:
    """`seats` are the next game's, if they may differ."""
    result = previous.state.result
    if not result or previous.rules.first_lead != "winner" or result.instant_win:
        return None
    winner = _same_holder(previous.seats[result.winner], seats or previous.seats)
    return winner.number if winner else None


def score_before(previous: Sitting, seat: Seat) -> int:
    earlier = _same_holder(seat, previous.seats)
    return earlier.series_stakes if earlier else 0


def _same_holder(seat: Seat, others: Sequence[Seat]) -> Seat | None:
    """A player is the same in any seat, and a bot only in its own."""
    if seat.player_id:
        return next((other for other in others if other.player_id == seat.player_id), None)
    other = others[seat.number]
    return other if seat.bot and other.bot == seat.bot else None
