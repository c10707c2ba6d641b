"""The bots by name, and the one call through which the service asks for a move.

Importing this is cheap: numpy waits for `medium`'s first move, and numba for `warm_up`.
"""

import logging
import threading
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from importlib import import_module
from typing import TypeAlias

from games.bots import easy
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView

Bot: TypeAlias = Callable[[SeatView, Sequence[PlayedMove]], Move]

LEVELS = ("easy", "medium", "expert")
SECONDS_TO_THINK = 2.0

logger = logging.getLogger(__name__)
_warm_up_has_begun = threading.Event()
_expert_is_ready = threading.Event()


def decide(level: str, view: SeatView, history: Sequence[PlayedMove]) -> Move:
    """A legal move for the seat on turn: `easy`'s, if this level's bot fails or is too slow.

    `expert` plays as `medium` until `warm_up` has finished, and starts it if nobody has.
    """
    if level == "easy" or not view.legal_plays:
        return easy.choose(view, history)
    try:
        if level == "expert" and not _expert_is_ready.is_set():
            level = "medium"
            if not _warm_up_has_begun.is_set():
                threading.Thread(target=warm_up, name="bot-warm-up", daemon=True).start()
        move = _think(level, view, history).result(SECONDS_TO_THINK)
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
    return easy.choose(view, history)


def warm_up() -> None:
    """Compile `expert`'s search, or load it from numba's cache. A failure is logged."""
    _warm_up_has_begun.set()
    try:
        ready_bot("medium")
        ready_bot("expert")
    except Exception:
        logger.exception("The expert bot could not be compiled, so medium moves for it.")
    else:
        _expert_is_ready.set()


def ready_bot(level: str) -> Bot:
    """The bot itself, with no fallback. Importing `expert` compiles it, which takes a while."""
    bot: Bot = import_module(f"games.bots.{level}").choose
    return bot


def _think(level: str, view: SeatView, history: Sequence[PlayedMove]) -> Future[Move]:
    """In a thread of its own, which can be abandoned and never holds up the process's exit."""
    thought: Future[Move] = Future()

    def think() -> None:
        try:
            thought.set_result(ready_bot(level)(view, history))
        except Exception as error:
            thought.set_exception(error)

    threading.Thread(target=think, name=f"bot-{level}", daemon=True).start()
    return thought


def _is_legal(move: Move, view: SeatView) -> bool:
    if move == Move(view.seat, "pass"):
        return view.can_pass
    return any(move == Move.play(view.seat, cards) for cards in view.legal_plays)
