"""Drills, and answers to them."""

from typing import Annotated
from uuid import UUID

from rest_framework import serializers

from games.review import models
from games.review.findings import WRONG, BestMove, Verdict
from games.review.positions import Position
from games.review.schemas.review import Why, why_of
from games.review.services import replays
from games.review.services.drills import Marked
from games.schemas import game as shown
from games.schemas.fields import AnyMove
from games.schemas.game import Game
from games.services import records, sittings
from games.services.records import MoveJson
from games.services.sittings import Sitting
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import Choice, StrictBoolean
from tienlen_service.plumbing.http.paging import PageQuery


class DrillsQuery(PageQuery):
    game = serializers.UUIDField(required=False, help_text="Only the drills from this game.")


class Drill(Output):
    """A position in which I made a mistake."""

    id: UUID
    game: UUID
    move: Annotated[int, about("The number of the mistake in its game.")]
    view: Annotated[Game, about("The game as my seat saw it, with no clock running.")]
    history: Annotated[list[MoveJson], about("The moves that led to it.")]
    due_at: Time


class DrillAnswer(AnyMove):
    action = Choice(["play", "pass"], help_text="Out of turn, a pass stands for holding back.")
    practice = StrictBoolean(default=False, help_text="Leave `due_at` as it is.")


class MarkedAnswer(Output):
    id: Annotated[UUID, about("The drill's.")]
    right: Annotated[bool, about("Whether the verdict is `best` or `good`.")]
    verdict: Verdict
    loss: Annotated[float, about("The stakes it is expected to cost against `best`.")]
    best: BestMove
    why: Annotated[Why | None, about("Null unless it is wrong, and the position shows a reason.")]
    due_at: Annotated[Time, about("When the drill comes back.")]


def drills_of(rows: list[models.Drill], site: str) -> list[Drill]:
    """Each game is read and played through once, however many drills it has."""
    tables = {s.game.id: s for s in sittings.with_seats([row.game for row in rows])}
    positions = {id: replays.positions_of(sitting) for id, sitting in tables.items()}
    moves = {id: [*map(records.move_json, records.moves_of(s))] for id, s in tables.items()}
    return [
        Drill.of(
            row,
            game=row.game_id,
            view=_view(tables[row.game_id], positions[row.game_id][row.move], site),
            history=moves[row.game_id][: row.move - 1],
        )
        for row in rows
    ]


def _view(sitting: Sitting, position: Position, site: str) -> Game:
    then = replays.rewound(sitting, position)
    seen = shown.to_seat(shown.to_spectators(then), then, then.seats[position.move.seat])
    return shown.at_site(seen, site)


def marked_of(marked: Marked) -> MarkedAnswer:
    drill, grade, reason = marked
    return MarkedAnswer.of(drill, **grade, right=grade["verdict"] not in WRONG, why=why_of(reason))
