"""The bots by name, and the one call through which the service asks for a move.

Importing this is cheap: numpy waits for the networks' first move, and numba for the search.
"""

import logging
import threading
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from importlib import import_module
from typing import TypeAlias

from games.bots import easy
from games.engine.rules import Rules
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView

Bot: TypeAlias = Callable[[SeatView, Sequence[PlayedMove]], Move]
Interjector: TypeAlias = Callable[[SeatView, Sequence[PlayedMove]], Move | None]

LEVELS = ("easy", "medium", "expert", "master")
SEARCHING = ("master",)
SECONDS_TO_THINK = 30.0
"""Only for a bot that hangs. One that is slow, on a busy machine, is waited for."""

logger = logging.getLogger(__name__)
_search_is_missing = threading.Event()


class NotReady(Exception):
    """The level's search is still being compiled, or cannot be."""


def decide(level: str, view: SeatView, history: Sequence[PlayedMove]) -> Move:
    """A legal move for the seat on turn: `easy`'s, if this level's bot crashes or hangs.

    Raises `NotReady` for a level that searches, while `warm_up` runs or once it has failed.
    """
    if level == "easy" or not view.legal_plays:
        return easy.choose(view, history)
    if level in SEARCHING and not _is_warm():
        raise NotReady(level)
    move = _legal_thought(level, view, lambda: ready_bot(level)(view, history))
    return move or easy.choose(view, history)


def advise(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    """The hint: the policy's move at full sight. A request cannot wait for the search to load."""
    from games.bots import policy

    return policy.choose(view, history)


def may_interject(level: str, rules: Rules) -> bool:
    """Whether it is worth asking this level for a play when it is not on turn."""
    return level == "master" and rules.jump_in


def interject(level: str, view: SeatView, history: Sequence[PlayedMove]) -> Move | None:
    """A legal play for a seat that is not on turn, or None if it waits, fails or is too slow."""
    if not (may_interject(level, view.public.rules) and view.legal_plays and _is_warm()):
        return None
    return _legal_thought(level, view, lambda: ready_interjector(level)(view, history))


def warm_up(may_load_later: Callable[[], object] = lambda: False) -> bool:
    """Compile the search, or load it from numba's cache. False if that fails.

    `may_load_later` may wait for another process to compile it. If it then answers true, loading is
    left to the first move that needs the search.
    """
    _search_is_missing.set()
    if may_load_later() or _load_search():
        _search_is_missing.clear()
    return not _search_is_missing.is_set()


def ready_bot(level: str) -> Bot:
    """The bot itself, with no fallback. The first to search compiles it, which takes a while."""
    bot: Bot = import_module(f"games.bots.{level}").choose
    return bot


def ready_interjector(level: str) -> Interjector:
    """As `ready_bot`, for the moves out of turn of a level that `may_interject`."""
    interjector: Interjector = import_module(f"games.bots.{level}").interject
    return interjector


def _is_warm() -> bool:
    return not _search_is_missing.is_set() and _load_search()


def _load_search() -> bool:
    try:
        for level in SEARCHING:
            ready_bot(level)
    except Exception:
        logger.exception("The search could not be compiled, so master cannot play.")
        return False
    return True


def _legal_thought(level: str, view: SeatView, think: Callable[[], Move | None]) -> Move | None:
    try:
        move = _in_a_thread(level, think).result(SECONDS_TO_THINK)
        if _is_legal(move, view):
            return move
        logger.error("The %s bot chose an illegal move, so easy moves for it.", level)
    except TimeoutError:
        logger.error("The %s bot ran out of time, so easy moves for it.", level)
    except Exception as error:
        # An error's message could name cards, so only its type and place are logged.
        where = "".join(traceback.format_tb(error.__traceback__))
        kind = type(error).__name__
        logger.error("The %s bot failed with %s, so easy moves for it.\n%s", level, kind, where)
    return None


def _in_a_thread(level: str, think: Callable[[], Move | None]) -> Future[Move | None]:
    """One of its own, which can be abandoned and never holds up the process's exit."""
    thought: Future[Move | None] = Future()

    def run() -> None:
        try:
            thought.set_result(think())
        except Exception as error:
            thought.set_exception(error)

    threading.Thread(target=run, name=f"bot-{level}", daemon=True).start()
    return thought


def _is_legal(move: Move | None, view: SeatView) -> bool:
    if move is None:
        return view.public.turn != view.seat
    if move == Move(view.seat, "pass"):
        return view.can_pass
    if view.peeks_left and any(
        move == Move(view.seat, "peek", target=seat)
        for seat, state in enumerate(view.public.seat_states)
        if state == "playing" and seat != view.seat
    ):
        return True
    return any(move == Move.play(view.seat, cards) for cards in view.legal_plays)
