from uuid import UUID

from games.holidays.services import going_away
from tienlen_service.plumbing.db.tasks import app


@app.task(name=going_away.SHOW_RETURN)
def show_return(player_id: str) -> None:
    going_away.show_return(player_id=UUID(player_id))
