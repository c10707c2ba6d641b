"""Runs parts as child processes: restarts one that dies, and leaves none behind."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeAlias

logger = logging.getLogger(__name__)

Part: TypeAlias = Callable[[], object]

_STOP_SECONDS = 8
_RESTART_SECONDS = 1
# Forked parts share the memory of what is imported already. Only Linux forks safely.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def supervise(parts: dict[str, Part], on_death: Callable[[int], None] = lambda pid: None) -> int:
    """Call it with no thread running and no database connection open."""
    # The collector would write to every object, and so copy every shared page.
    gc.freeze()
    stopping: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: stopping.append(number))
    children = {name: start(name, part) for name, part in parts.items()}
    try:
        while not stopping:
            time.sleep(0.1)
            dead = [name for name, child in children.items() if not child.is_alive()]
            # Also keeps a part that cannot start from spinning.
            time.sleep(_RESTART_SECONDS if dead else 0)
            for name in [] if stopping else dead:
                code = children[name].exitcode
                # The bots' worker stops by itself once it is idle.
                level = logging.INFO if (name, code) == ("bots", 0) else logging.ERROR
                logger.log(level, "%s stopped (%s); starting it again", name, code)
                on_death(children[name].pid or 0)
                children[name] = start(name, parts[name])
    finally:
        _stop(list(children.values()))
    return 0


def start(name: str, part: Part, *, daemon: bool = False) -> BaseProcess:
    """A child that does not outlive this process. A `daemon` is not waited for at its exit."""
    child: BaseProcess = _CONTEXT.Process(target=_run_child, args=(part,), name=name, daemon=daemon)
    child.start()
    return child


def _stop(children: list[BaseProcess]) -> None:
    for child in children:
        child.terminate()
    until = time.monotonic() + _STOP_SECONDS
    for child in children:
        child.join(max(0, until - time.monotonic()))
        child.kill()
        child.join()


def _run_child(part: Part) -> None:
    # Ctrl-C reaches the whole group, but it is the supervisor that stops a part.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_stop_with_parent, name="parent-watch", daemon=True).start()
    part()


def _stop_with_parent() -> None:
    """Even a supervisor that is killed outright takes its children with it."""
    if parent := multiprocessing.parent_process():
        # Not `parent.join`, which imports: a part that forks meanwhile would copy half a module.
        while not wait([parent.sentinel], 0.5):
            # Forked siblings hold that pipe open.
            if sys.platform == "linux" and os.getppid() != parent.pid:
                break
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_STOP_SECONDS)
        os._exit(1)
