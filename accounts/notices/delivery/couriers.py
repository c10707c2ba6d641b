"""Runs delivery attempts on an event loop, so that a receiver that hangs holds no thread."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial

from accounts.notices.delivery.carrier import Outcome, Sending
from tienlen_service.plumbing.db.transactions import drop_dead_connection

logger = logging.getLogger(__name__)

STOP_SECONDS = 5
RENEW_SECONDS = 25

Done = Callable[[Outcome], None]

_lock = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None
_under_way: set[Future[None]] = set()
# The ORM may not run on the event loop, so these threads write the outcomes.
_database_threads = ThreadPoolExecutor(2, "outcomes")


def start(sending: Sending, done: Done, renew: Callable[[], None]) -> None:
    """Returns at once. `renew` is called every `RENEW_SECONDS` until `done` is."""
    global _loop
    with _lock:
        # Not started on import, as a thread does not survive Celery's fork.
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="couriers", daemon=True).start()
        future = asyncio.run_coroutine_threadsafe(_run(sending, done, renew), _loop)
        _under_way.add(future)
    future.add_done_callback(_under_way.discard)


def wait_for_attempts(seconds: float) -> set[Future[None]]:
    """Gives those that are still under way after that long."""
    return wait(_under_way.copy(), seconds).not_done


def stop() -> None:
    """What has not ended by then is tried again when its claim lapses."""
    for future in wait_for_attempts(STOP_SECONDS):
        future.cancel()
    _database_threads.shutdown()


async def _run(sending: Sending, done: Done, renew: Callable[[], None]) -> None:
    async with asyncio.TaskGroup() as group:
        attempt = group.create_task(_outcome_of(sending))
        while not (await asyncio.wait([attempt], timeout=RENEW_SECONDS))[0]:
            await asyncio.wrap_future(_database_threads.submit(_write, renew))
    await asyncio.wrap_future(_database_threads.submit(_write, partial(done, attempt.result())))


async def _outcome_of(sending: Sending) -> Outcome:
    try:
        return await sending
    except Exception as error:
        # Only the type, as the message may quote an address.
        logger.error("An attempt broke: %s", type(error).__name__)
        return Outcome(f"The attempt failed ({type(error).__name__}).")


def _write(record: Callable[[], None]) -> None:
    try:
        drop_dead_connection()
        record()
    except Exception as error:
        logger.error("An attempt was not recorded: %s: %s", type(error).__name__, error)
