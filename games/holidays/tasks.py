from uuid import UUID

from games.holidays import services
from tienlen_service.plumbing.db.tasks import app


@app.task(name=services.SHOW_RETURN)
def show_return(player_id: str) -> None:
    services.show_return(player_id=UUID(player_id))
