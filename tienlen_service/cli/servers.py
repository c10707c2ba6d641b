"""`serve`, `web`, `worker` and `beat`: which parts each runs."""

import argparse
import errno
import os
import socket
import sys
import tempfile
import time
from functools import partial
from importlib import import_module

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

from tienlen_service import data_folder
from tienlen_service.cli import parts
from tienlen_service.cli.supervisor import Part, start, supervise

_ABOUT = {
    "serve": "Migrate, then run the web server, the Celery workers and the sweep.",
    "web": "Run the web server.",
    "worker": "Run a Celery worker for each queue.",
    "beat": "Run the sweep, which publishes overdue work once a second.",
}
# Imported before the parts are forked, so that they share the memory.
_SHARED_MODULES = (
    *("tienlen_service.celery", "celery.app.amqp", "celery.app.control", "celery.apps.worker"),
    *("celery.backends.base", "celery.worker.components"),
    *("celery.worker.consumer", "celery.worker.strategy", "kombu.transport.filesystem"),
)


def main(command: str, arguments: list[str]) -> int:
    options = _parser(command).parse_args(arguments)
    os.environ.setdefault("NUMBA_CACHE_DIR", str(data_folder.location() / "numba"))
    if command == "serve":
        return _serve(options.host, options.port)
    if command == "web" and options.workers > 1:
        # Where the processes pool their counts, so that any of them can answer a scrape.
        # Prometheus looks for it once, when Django is set up.
        with tempfile.TemporaryDirectory(prefix="tienlen-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            return _run_part(command, options)
    return _run_part(command, options)


def error_line(error: ImproperlyConfigured | OperationalError) -> str:
    if isinstance(error, OperationalError):
        return f"tienlen: the database cannot be used: {error}"
    return f"tienlen: {error}"


def _run_part(command: str, options: argparse.Namespace) -> int:
    django.setup()
    from tienlen_service.cli import startup

    startup.before_part()
    if command == "web":
        return _web(options.host, options.port, options.workers)
    if command == "beat":
        return _run({"beat": parts.beat})
    return _run({queue: partial(parts.worker, queue) for queue in options.queues})


def _serve(host: str, port: int) -> int:
    listener = _listen(host, port)
    address = _address(host, listener)
    os.environ.setdefault("TIENLEN_LOG_LEVEL", "WARNING")
    if host not in ("127.0.0.1", "localhost", "::1") and not os.environ.get("TIENLEN_PUBLIC_URL"):
        # Opened to a network, where it is called by names that it cannot know.
        os.environ.setdefault("ALLOWED_HOSTS", "*")
    django.setup()
    from tienlen_service.cli import startup

    startup.before_migrating(may_generate_key=True)
    connection.close()
    # In a child, as every part would inherit the memory that migrating takes.
    (migrating := start("migrate", _migrate, daemon=True)).join()
    if migrating.exitcode:
        return 1
    greeting = (
        f"Tiến Lên is ready at {address}\n"
        f"The API is described at {address}/docs\n"
        f"Data is kept in {data_folder.location()}. Ctrl-C stops the service."
    )
    others = {queue: partial(parts.worker, queue, address, frugal=True) for queue in parts.THREADS}
    # A review is made in a process of its own, so it cannot hold up the sweep.
    others["reviews"] = partial(parts.worker_with_sweep, "reviews", address)
    for module in _SHARED_MODULES:
        import_module(module)
    return supervise(
        {"web": partial(parts.web, listener, greeting)}
        | {name: partial(_without_listener, listener, part) for name, part in others.items()}
    )


def _migrate() -> None:
    django.setup()
    from games.backups.services import upgrading
    from tienlen_service.cli import startup

    try:
        upgrading.back_up_and_migrate()
        startup.prepare_database()
    except (ImproperlyConfigured, OperationalError) as error:
        sys.exit(error_line(error))
    connection.close()


def _without_listener(listener: socket.socket, part: Part) -> None:
    """So that the port is free as soon as the web server has stopped."""
    listener.close()
    part()


def _web(host: str, port: int, workers: int) -> int:
    listener = _listen(host, port)
    part = partial(parts.web, listener, f"Listening at {_address(host, listener)}")
    if workers == 1:
        return _run({"web": part})
    return supervise({f"web {n}": part for n in range(1, workers + 1)}, _forget_metrics)


def _forget_metrics(pid: int) -> None:
    from prometheus_client import multiprocess

    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


def _run(wanted: dict[str, Part]) -> int:
    if len(wanted) > 1:
        return supervise(wanted)
    wanted.popitem()[1]()
    return 0


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A web process whose parent was killed takes a moment to let go of the port.
    give_up_at = time.monotonic() + 1
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise ImproperlyConfigured(f"cannot listen on {host}:{port}: {error}") from None
            if time.monotonic() > give_up_at:
                raise ImproperlyConfigured(
                    f"port {port} is already in use on {host}. Stop what has taken it, or choose "
                    "another with --port."
                ) from None
            time.sleep(0.1)


def _address(host: str, listener: socket.socket) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def _parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"tienlen {command}", description=_ABOUT[command])
    parser.add_argument("--data", metavar="DIR", help="the data folder (default: ./tienlen-data)")
    if command in ("serve", "web"):
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    if command == "web":
        parser.add_argument(
            "--workers", type=int, choices=range(1, 65), default=1, metavar="N", help="processes"
        )
    if command == "worker":
        every = ",".join(parts.THREADS)
        parser.add_argument("--queues", type=_queues, default=every, help="default: %(default)s")
    return parser


def _queues(text: str) -> list[str]:
    queues = text.replace(",", " ").split()
    if not queues or not set(queues) <= set(parts.THREADS):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(parts.THREADS)}")
    return queues
