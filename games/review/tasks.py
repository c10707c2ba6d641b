from uuid import UUID

from games.review import services
from tienlen_service.plumbing.db.tasks import app


@app.task(name=services.MAKE)
def make_review(game_id: str) -> None:
    services.make(game_id=UUID(game_id))
