"""Drills: a player's mistakes, which come back until they are played right."""

from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.dispatch import receiver

from accounts.models import Player
from accounts.services import players
from accounts.services.locks import locked_players
from games.engine.cards import Card
from games.engine.legality import check
from games.engine.state import Action, Move
from games.review.findings import WRONG, Findings, Grade, Grades, cards_of, key_of
from games.review.models import Drill, Performance
from games.review.positions import Position
from games.review.reasons import Reason
from games.review.services import replays
from games.services import sittings
from games.services.moves import refusals_as_problems
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.problems import not_found

AFTER_WRONG = timedelta(minutes=10)
AFTER_FIRST_RIGHT = timedelta(days=1)
GROWTH = 3
LONGEST_STREAK = 8
"""The wait is then six years, and a date could not hold many more triplings."""


class Marked(NamedTuple):
    drill: Drill
    grade: Grade
    reason: Reason | None


def hand_out(*, sitting: Sitting, findings: Findings, grades: dict[int, Grades]) -> None:
    """Gives each player their share of a review. `grades` is by the number of the mistake."""
    game, positions, now = sitting.game, replays.positions_of(sitting), clock.now()
    # The lock keeps an account from being erased meanwhile.
    with locked_players(player.id for player in sitting.sitters) as locked:
        owners = {
            seat.number: seat.sitter
            for seat in sitting.seats
            if seat.sitter and locked[seat.sitter.id].username
        }
        Performance.objects.bulk_create(
            Performance(player=owners[s["seat"]], game=game, luck=s["deal"], loss=s["loss"])
            for s in findings["seats"]
            if s["seat"] in owners
        )
        for move in findings["moves"]:
            if move["number"] not in grades or move["seat"] not in owners:
                continue
            reason = positions[move["number"]].reason_against(cards_of(move["best"]))
            Drill.objects.create(
                player=owners[move["seat"]],
                game=game,
                move=move["number"],
                kind=reason.code if reason else "",
                loss=move["loss"],
                best=move["best"],
                grades=grades[move["number"]],
                due_at=now,
            )


def answer(
    *, player: Player, drill_id: UUID, action: Action, cards: tuple[Card, ...], practice: bool
) -> Marked:
    """Unless it is only `practice`, the answer also sets when the drill comes back."""
    drill = Drill.objects.filter(player=player, id=drill_id).first()
    if drill is None:
        raise not_found()
    position = replays.positions_of(sittings.load(drill.game_id))[drill.move]
    tried = position._replace(move=Move(position.move.seat, action, cards))
    _check_allowed(tried)
    grade: Grade = drill.grades[key_of(tried.made)]
    is_wrong = grade["verdict"] in WRONG
    if not practice:
        drill = _rescheduled(drill, is_wrong)
    return Marked(drill, grade, tried.reason_against(cards_of(drill.best)) if is_wrong else None)


def _check_allowed(tried: Position) -> None:
    state, _, move = tried
    # Where the mistake was a play out of turn, a pass stands for holding back.
    if move.action == "play" or move.seat == state.turn:
        with refusals_as_problems():
            check(state, move)


def _rescheduled(drill: Drill, is_wrong: bool) -> Drill:
    with writing():
        locked = Drill.objects.filter(id=drill.id).select_for_update().first()
        if locked is None:
            raise not_found()
        locked.streak = 0 if is_wrong else min(locked.streak + 1, LONGEST_STREAK)
        wait = AFTER_WRONG if is_wrong else AFTER_FIRST_RIGHT * GROWTH ** (locked.streak - 1)
        locked.due_at = clock.now() + wait
        locked.save(update_fields=["streak", "due_at"])
    return locked


@receiver(players.erasing)
def _erase(player: Player, **_: object) -> None:
    Drill.objects.filter(player=player).delete()
    Performance.objects.filter(player=player).delete()
