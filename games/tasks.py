"""Celery tasks. Each only calls a service, and is safe to lose, delay or repeat."""

from uuid import UUID

from games.services import bots, deadlines
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.tasks import app


@app.task(name=tasks.BOT_TURN)
def take_bot_turn(game_id: str, version: int) -> None:
    with deadlines.set_aside_on_error(UUID(game_id)):
        bots.take_turn(game_id=UUID(game_id), version=version)


@app.task(name=tasks.ATTEND_CLOCKS)
def attend_clocks(game_ids: list[str]) -> None:
    for game_id in map(UUID, game_ids):
        with deadlines.set_aside_on_error(game_id):
            deadlines.attend(game_id=game_id)
