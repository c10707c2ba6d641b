"""The service's processes. Each runs until SIGTERM or Ctrl-C, and then finishes its work."""

import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
import warnings
from contextlib import suppress
from multiprocessing.process import BaseProcess

import django
from django.conf import settings
from django.db import connection
from django.db.backends.signals import connection_created

from tienlen_service.cli import supervisor

logger = logging.getLogger(__name__)

THREADS = {"bots": 2, "clocks": 2, "deliveries": 16, "reviews": 1}
"""Each queue's worker is a process with this many threads."""

IDLE_SECONDS = 300
"""Under `serve`, the bots' worker is replaced once it has had no task for this long."""

_TIDY_EVERY = 60


def web(listener: socket.socket, greeting: str) -> None:
    from tienlen_service.asgi import application  # noqa: I001 (it sets Django up)
    from django.urls import get_resolver

    from tienlen_service.front import affinity
    from tienlen_service.front.server import Server
    from tienlen_service.plumbing import workers

    threading.Thread(target=workers.watch, daemon=True).start()
    _allow_many_sockets()
    # Loaded now, so that the first caller does not wait for it.
    _ = get_resolver().url_patterns
    # What start-up made lives for ever, and scanning it, or scanning often, would stall requests.
    gc.freeze()
    gc.set_threshold(10_000)
    # A move needs the GIL after each statement, and waits this long if another request has it.
    sys.setswitchinterval(0.001)
    # Every request is logged, and no line shows these. See "Optimization" in the Logging HOWTO.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    if sys.platform == "linux":
        apart = application.unpinned_threads
        threading.Thread(target=affinity.pin_threads, args=[apart], daemon=True).start()
    # Uvicorn raises the signal again once it has stopped, which would end in a bad exit status.
    signal.signal(signal.SIGTERM, lambda *_: None)
    Server(application, lambda: print(greeting, flush=True)).run([listener])


def worker(queue: str, address: str = "", *, frugal: bool = False) -> None:
    """`address` is where the links in mails lead if no public URL is set.

    A `frugal` worker holds the bots' search only while it is in use, and needs a supervisor.
    """
    from celery import signals
    from celery.exceptions import SecurityWarning

    from tienlen_service.celery import app  # isort: skip (it sets Django up)

    settings.TIENLEN_PUBLIC_URL = settings.TIENLEN_PUBLIC_URL or address
    if queue == "bots":
        # Compiling leaves 80 MB behind, so a child fills the cache and this process only loads it.
        compiler = supervisor.start("compiler", _compile_search, daemon=True)
        threading.Thread(target=_manage_search, args=[compiler, frugal], daemon=True).start()
    # About running as root, which is the operator's choice and no graver here than elsewhere.
    warnings.simplefilter("ignore", SecurityWarning)
    # Ctrl-C is then as quiet as SIGTERM, and a second one does not cut the work short.
    signals.worker_ready.connect(
        lambda **_: signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM)), weak=False
    )
    # Not `worker_main`, which loads every command of Celery's, and an interactive shell.
    consumer = app.Worker(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="threads",
        concurrency=THREADS[queue],
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    consumer.start()
    sys.exit(consumer.exitcode)


def _compile_search() -> None:
    from games.bots.levels import warm_up

    sys.exit(0 if warm_up() else 1)


def _manage_search(compiler: BaseProcess, frugal: bool) -> None:
    from celery import signals

    from games.services.bots import prepare_search

    def may_load_later() -> bool:
        compiler.join()
        return frugal and compiler.exitcode == 0

    worked = threading.Event()
    signals.task_prerun.connect(lambda **_: worked.set(), weak=False)
    prepare_search(may_load_later)
    if frugal:
        worked.wait()
        while worked.wait(IDLE_SECONDS):
            worked.clear()
        # Celery would print that it is shutting down, which reads as if the service were.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # numba cannot be unloaded, so only a new process is rid of its memory.
        signal.raise_signal(signal.SIGTERM)


def worker_with_sweep(queue: str, address: str) -> None:
    """Saves a process, for a queue whose tasks do little but wait."""
    from celery import signals

    stopping: list[object] = []
    signals.worker_shutting_down.connect(lambda **_: stopping.append(True), weak=False)
    threading.Thread(target=_sweep_until, args=[stopping], name="sweep").start()
    try:
        worker(queue, address)
    finally:
        stopping.append(True)


def beat() -> None:
    django.setup()
    # One that start-up left open has no timeouts.
    connection.close()
    stopping: list[object] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: stopping.append(number))
    _sweep_until(stopping)


def _sweep_until(stopping: list[object]) -> None:
    """`stopping` is a list because a signal handler fills it, and must take no lock."""
    from games.services.pruning import tidy
    from games.services.sweep import sweep
    from tienlen_service.plumbing import workers
    from tienlen_service.plumbing.db.transactions import drop_dead_connection, set_timeouts

    connection_created.connect(set_timeouts)
    threading.Thread(target=workers.watch, daemon=True).start()
    tidy_at = 0.0
    while not stopping:
        began = time.monotonic()
        try:
            drop_dead_connection()
            sweep()
            if began >= tidy_at and not tidy():
                tidy_at = began + _TIDY_EVERY
        except Exception as error:
            logger.error("The sweep failed: %s: %s", type(error).__name__, error)
        time.sleep(max(0, began + 1 - time.monotonic()))


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would also be the limit on streams."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
