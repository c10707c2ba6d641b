"""The `expert` bot: `medium`'s networks, and a search. Importing this compiles the search."""

from collections.abc import Sequence

from games.bots.model.seen import as_move
from games.bots.model.weights import WEIGHTS_FILE
from games.bots.search import Method, Search
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView

METHOD = Method(
    weights=WEIGHTS_FILE,
    reads_players=False,
    trust=0.5,  # Its reader was trained on the policy's play alone, and people play differently.
    sharpness=0.25,
    choices_played=12,
    worth_of_a_score=0.004,
    doubt=1.5,
    most_rounds=32,
    most_effort=30_000,
)


def choose(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    if not view.legal_plays:
        return Move(view.seat, "pass")
    return as_move(view.seat, Search(METHOD, view, history).best())
