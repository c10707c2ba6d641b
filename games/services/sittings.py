"""`Sitting`, a game together with its seats: loading, locking and saving it."""

import hmac
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from uuid import UUID

from accounts.models import Player
from games.clubs.models import is_member
from games.engine.options import stored_rules
from games.engine.rules import Rules
from games.engine.snapshot import from_snapshot, to_snapshot
from games.engine.state import State
from games.models import Game, Move, Seat
from games.tournaments.models import is_involved
from tienlen_service import sql
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import announce
from tienlen_service.plumbing.problems import Problem, not_found


class Sitting:
    def __init__(self, game: Game, seats: Sequence[Seat]) -> None:
        self.game = game
        self.seats = seats
        self.made: list[Move] = []
        """The moves made since it was loaded, which `save` stores."""
        self.shown: object = None
        """What the API has made of it since it was last saved."""
        self._saved_game, self._saved_moves = vars(game).copy(), 0

    @cached_property
    def rules(self) -> Rules:
        return stored_rules(self.game.rules)

    @cached_property
    def state(self) -> State:
        """Only once the game has been dealt. Change it with `advance`."""
        return from_snapshot(self.game.snapshot or {}, self.rules)

    @property
    def dealt(self) -> bool:
        return self.game.snapshot is not None

    @property
    def move_count(self) -> int:
        return self.state.move_count if self.dealt else 0

    @property
    def sitters(self) -> list[Player]:
        return [seat.sitter for seat in self.seats if seat.sitter]

    @property
    def is_full(self) -> bool:
        return all(seat.joined or seat.bot for seat in self.seats)

    @property
    def has_bots(self) -> bool:
        return any(seat.bot for seat in self.seats)

    @property
    def on_turn(self) -> Seat | None:
        turn = self.state.turn if self.dealt else None
        return None if turn is None else self.seats[turn]

    def advance(self, state: State) -> None:
        self.state = state
        self.game.snapshot = to_snapshot(state)

    def save(self) -> None:
        """Write the game and its new moves. If its version has risen, tell its watchers."""
        game, moves = self.game, self.made[self._saved_moves :]
        changed = {name for name, value in vars(game).items() if value != self._saved_game[name]}
        if len(moves) == 1 and changed.issubset(sql.TURN_FIELDS):
            sql.save_move(game, moves[0])
        else:
            Move.objects.bulk_create(moves)
            game.save(update_fields=changed)
        self._saved_game, self._saved_moves, self.shown = vars(game).copy(), len(self.made), None
        if "version" in changed:
            # Other changes may write seats that this sitting has not read again.
            announce(game, game.version, source=self if self.made else None)

    def seat_for(self, player: Player | None) -> Seat | None:
        """The seat that the player sits in, or that is kept for them."""
        return next((s for s in self.seats if player and s.player_id == player.id), None)

    def check_visible(self, viewer: Player | None, invite_code: str = "") -> None:
        """A private game does not exist for outsiders."""
        if not self.game.private or self.seat_for(viewer):
            return
        if is_member(viewer, self.game.club):
            return
        # A tournament's organiser and all its entrants may watch every game.
        if self.game.tournament and is_involved(viewer, self.game.tournament):
            return
        if not hmac.compare_digest(invite_code.encode(), self.game.invite_code.encode()):
            raise not_found()

    def own_seat(self, player: Player, *, or_kept: bool = False) -> Seat:
        self.check_visible(player)
        seat = self.seat_for(player)
        if seat is None or not (seat.joined or or_kept):
            raise Problem("not_seated", say("You do not sit at this table."))
        return seat

    def check_dealt(self) -> None:
        if self.game.status == Game.Status.CANCELLED:
            raise Problem("not_started", say("This game was cancelled."))
        if not self.dealt:
            raise Problem("not_started", say("The cards are not dealt yet."))

    def check_finished(self) -> None:
        if self.game.status != Game.Status.FINISHED:
            raise Problem("not_finished", say("This game has not finished."))


def load(game_id: UUID, *, lock: bool = False) -> Sitting:
    if game := sql.read_game(UUID(str(game_id)), lock=lock):
        return Sitting(game, sql.read_seats(game.id))
    raise not_found()


def with_seats(games: Sequence[Game]) -> list[Sitting]:
    seats = defaultdict(list)
    for seat in Seat.objects.filter(game__in=games).select_related("player").order_by("number"):
        seats[seat.game_id].append(seat)
    return [Sitting(game, seats[game.id]) for game in games]


@contextmanager
def locked(game_id: UUID) -> Iterator[Sitting]:
    """The game under its lock. Save what you change: `Sitting.save`, and each seat's own."""
    with writing():
        yield load(game_id, lock=True)
