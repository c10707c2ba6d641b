from uuid import UUID

from games.tournaments.services import access, rounds
from tienlen_service.plumbing.db.tasks import app


@app.task(name=access.RUN)
def run_tournament(tournament_id: str) -> None:
    rounds.run(tournament_id=UUID(tournament_id))
