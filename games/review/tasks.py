from games.review import services
from tienlen_service.plumbing.db.tasks import app


@app.task(name=services.MAKE)
def make_review() -> None:
    """It names no game, so that the order is the service's and not the broker's."""
    services.make_next()
