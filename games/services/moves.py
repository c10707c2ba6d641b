"""The one path by which a game is dealt and every move is made.

A request, a bot, a timeout and a standing order all come through `make`, under the game's lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, Literal
from uuid import UUID

from django.conf import settings

from accounts.models import Player
from accounts.notices.models import Notice
from accounts.services import token_limits
from games import models
from games.backups.services import copies
from games.engine import chain, timekeeping
from games.engine.cards import Card, written
from games.engine.legality import check, check_in_play, held_combination
from games.engine.play import apply, played
from games.engine.refusals import Refusal
from games.engine.state import Action, Move
from games.services import clocks, jumps, notices, orders, records, settlement, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

BOT_GRACE = timedelta(seconds=3)
"""How long a bot's task has, before the sweep takes it for lost."""


def submit(
    *,
    game_id: UUID,
    player: Player,
    action: Action,
    cards: tuple[Card, ...] = (),
    target: int | None = None,
    version: int | None = None,
) -> Sitting:
    with sittings.locked(game_id) as sitting, refusals_as_problems():
        seat = sitting.own_seat(player)
        sitting.check_dealt()
        if version is not None and version != sitting.game.version:
            raise Problem(
                "stale_version",
                say(
                    "The game is at version {version}, not {given}. Look again.",
                    version=sitting.game.version,
                    given=version,
                ),
            )
        _count_hold(sitting)
        make(sitting, Move(seat.number, action, cards, target), by="player")
    return sitting


def set_orders(
    *,
    game_id: UUID,
    player: Player,
    auto_pass: bool,
    trick: int | None,
    pass_trick: bool,
    play: tuple[Card, ...] | None,
) -> Sitting:
    """Orders are private, so the version rises only if they make a move at once."""
    with sittings.locked(game_id) as sitting, refusals_as_problems():
        seat = sitting.own_seat(player)
        sitting.check_dealt()
        state = sitting.state
        check_in_play(state, seat.number)
        if trick is not None and trick != state.trick:
            raise Problem(
                "stale_trick",
                say("The game is in trick {trick}, not {given}.", trick=state.trick, given=trick),
            )
        cards = None if play is None else held_combination(state, seat.number, play).cards
        _count_hold(sitting)
        seat.auto_pass = auto_pass
        orders.give(
            seat, trick=trick if pass_trick or play else None, pass_trick=pass_trick, play=cards
        )
        if seat is sitting.on_turn and (move := orders.take_move(seat, state)):
            make(sitting, move, by="order")
    return sitting


def deal(sitting: Sitting) -> None:
    copies.guard_deal()
    game, now = sitting.game, clock.now()
    game.status, game.started_at, game.expires_at = models.Game.Status.ACTIVE, now, None
    game.origin = ""
    game.head = chain.first_hash(records.fix_header(sitting))
    sitting.advance(records.first_state(sitting))
    notices.tell(sitting, Notice.Type.GAME_STARTED, sitting.seats)
    _next_turn(sitting, now, now)
    _wake_bot(sitting, now)
    sitting.save()


def make(sitting: Sitting, move: Move, *, by: str, now: datetime | None = None) -> None:
    """Apply the move, and the standing orders that it sets off. May raise `Refusal`."""
    now = now or clock.now()
    at = records.time_at(sitting, now)
    if _append(sitting, move, by, now, at):
        _next_turn(sitting, now, at)
    _wake_bot(sitting, now)
    sitting.save()


def resign_for(sitting: Sitting, seat: int, *, by: Literal["operator", "withdrawal"]) -> None:
    """Does nothing if the seat is out of play, or while its play could be chopped."""
    resignation = Move(seat, "resign")
    try:
        check(sitting.state, resignation)
    except Refusal:
        return
    make(sitting, resignation, by=by)


@contextmanager
def refusals_as_problems(**extra: Any) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Problem(refusal.code, say(refusal.detail), **extra) from None


def _count_hold(sitting: Sitting) -> None:
    if not sitting.game.has_ended:
        token_limits.count_game(sitting.game.id, sitting.game.hold, sitting.sitters)


def _append(sitting: Sitting, move: Move, by: str, now: datetime, at: datetime) -> bool:
    """Whether the move ends the present turn. `now` is the machine's time, `at` the record's."""
    game, seat, before = sitting.game, sitting.seats[move.seat], sitting.state
    after = apply(before, move)
    entry = played(before, move, after)
    cards, shape = written(entry.cards), entry.shape.name if entry.shape else ""
    stored = {"cards": cards, "shape": shape, "by": records.recorded_mover(game, by), "at": at}
    row = models.Move(game_id=game.id, **entry._asdict() | stored)
    game.head = chain.next_hash(game.head, records.move_json(row))
    row.hash = bytes.fromhex(game.head)
    game.moved_at = at
    sitting.made.append(row)

    ends_turn = timekeeping.ends_turn(before, move, after)
    if ends_turn:
        clocks.stop(sitting, now)
    if by == "timeout" and move.action == "resign":
        seat.timed_out = True
        seat.save(update_fields=["timed_out"])
    for each in sitting.seats:
        if entry.ends_trick and each.order_trick:
            orders.give(each)
    sitting.advance(after)
    game.version += 1
    return ends_turn


def _next_turn(sitting: Sitting, now: datetime, at: datetime) -> None:
    clocks.start(sitting, now)
    # This ends, because a leader cannot pass and each `play` order is used only once.
    while (seat := sitting.on_turn) and (move := orders.take_move(seat, sitting.state)):
        _append(sitting, move, "order", now, at)
        clocks.start(sitting, now)
    if sitting.state.result:
        settlement.finish(sitting, sitting.state.result)
    elif seat:
        notices.tell(sitting, Notice.Type.YOUR_TURN, [seat])


def _wake_bot(sitting: Sitting, now: datetime) -> None:
    """After any change, as a task for an older version does nothing."""
    game, seat = sitting.game, sitting.on_turn
    if jump_at := jumps.due_at(sitting):
        wait = max(0, (jump_at - now).total_seconds())
        tasks.publish(tasks.BOT_TURN, str(game.id), game.version, delay=wait)
    if not (seat and seat.bot and game.turn_started_at):
        return
    # The delay is for people to follow, and nobody waits for a game that they are out of.
    followed = any(s.player_id and sitting.state.in_play(s.number) for s in sitting.seats)
    delay = timedelta(seconds=settings.TIENLEN_BOT_DELAY if followed else 0)
    ready_at = max(now, game.turn_started_at + delay)
    game.due_at = ready_at + BOT_GRACE
    tasks.publish(
        tasks.BOT_TURN, str(game.id), game.version, delay=(ready_at - now).total_seconds()
    )
