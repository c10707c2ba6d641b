from games.review.services import queue
from tienlen_service.plumbing.db.tasks import app


@app.task(name=queue.MAKE)
def make_review() -> None:
    """It names no game, so that the order is the service's and not the broker's."""
    queue.make_next()
