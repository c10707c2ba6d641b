"""The service itself, started as an operator would: by `serve`, or part by part."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import httpx

from tests.harness.clients import Client
from tests.harness.migrated import copy_migrated
from tests.harness.network import Link
from tests.harness.processes import Process, eventually, free_port
from tests.harness.servers import PostgreSQL, Redis, new_database, postgresql, redis_server

TIENLEN = (sys.executable, "-m", "tienlen_service")
ROOT = Path(__file__).parents[2]
_SETTINGS = ("TIENLEN_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "EMAIL_URL")


def clean_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}


class Service:
    """Bots answer at once and rates are not limited, unless `settings` says otherwise."""

    postgresql: PostgreSQL
    redis: Redis

    def __init__(self, folder: Path, command: Sequence[str] = TIENLEN, **settings: str) -> None:
        self.folder, self.command = folder, command
        self.parts: dict[str, Process] = {}
        self.urls: list[str] = []
        self.links: dict[str, Link] = {}
        self.env = clean_environment() | {
            "TIENLEN_DATA": str(folder / "data"),
            "TIENLEN_BOT_DELAY": "0",
            "TIENLEN_THROTTLE": "off",
            # Shared, so that each service does not compile the master bot again.
            "NUMBA_CACHE_DIR": str(ROOT / ".numba_cache"),
            **settings,
        }

    @property
    def url(self) -> str:
        return self.urls[0]

    @property
    def output(self) -> str:
        return "".join(part.output for part in self.parts.values())

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        """Any other `tienlen` command, with this service's settings."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )

    def start(self, name: str, *arguments: object) -> None:
        if arguments[0] in ("serve", "web"):
            port = free_port()
            self.urls.append(f"http://127.0.0.1:{port}")
            arguments += ("--port", port)
        self.parts[name] = Process(
            [*self.command, *arguments], self.folder / f"{name}.log", self.env
        )

    def wait(self) -> None:
        try:
            for url in self.urls:
                eventually(partial(_is_ready, url), url, seconds=180)
        except TimeoutError as error:
            error.add_note(self.output)
            raise

    def restart(self) -> None:
        self.stop()
        for part in self.parts.values():
            part.start()
        self.wait()

    def stop(self) -> None:
        for part in self.parts.values():
            part.popen.terminate()
        for part in self.parts.values():
            part.stop()

    def guest(self) -> Client:
        return Client(self.url).sign_up(guest=True)

    def anonymous(self) -> Client:
        return Client(self.url)


@contextmanager
def serving(
    *,
    postgresql_url: str = "",
    command: Sequence[str] = TIENLEN,
    migrated: bool = False,
    **settings: str,
) -> Iterator[Service]:
    """`tienlen serve`: embedded, or on Redis and a new database of the given server.

    With `migrated`, an embedded one is spared the seconds that making its database takes.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tienlen-")))
        if postgresql_url:
            redis_url = stack.enter_context(redis_server()).url
            settings |= {"DATABASE_URL": new_database(postgresql_url), "REDIS_URL": redis_url}
        elif migrated:
            (folder / "data").mkdir(mode=0o700)
            copy_migrated(folder / "data/tienlen.sqlite3")
        service = Service(folder, command, **settings)
        stack.callback(service.stop)
        service.start("serve", "serve")
        service.wait()
        yield service


@contextmanager
def cluster(
    *,
    webs: int = 2,
    web_workers: int = 1,
    command: Sequence[str] = TIENLEN,
    linked: bool = False,
    **settings: str,
) -> Iterator[Service]:
    """`web`, `worker` and `beat`, on a PostgreSQL and a Redis of their own.

    With `linked`, they reach those through the service's `links`.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tienlen-")))
        database, broker = stack.enter_context(postgresql()), stack.enter_context(redis_server())
        service = Service(
            folder,
            command,
            DATABASE_URL=database.url,
            REDIS_URL=broker.url,
            SECRET_KEY="a key for tests, which is long enough to pass the deployment checks",
            **settings,
        )
        service.postgresql, service.redis = database, broker
        for name, setting in [("PostgreSQL", "DATABASE_URL"), ("Redis", "REDIS_URL")] * linked:
            service.links[name] = stack.enter_context(closing(Link(service.env[setting])))
            service.env[setting] = service.links[name].url
        service.run("migrate").check_returncode()
        stack.callback(service.stop)
        for number in range(webs):
            service.start(f"web{number}", "web", "--workers", web_workers)
        service.start("worker", "worker")
        service.start("beat", "beat")
        service.wait()
        yield service


def _is_ready(url: str) -> bool:
    try:
        answer = httpx.get(f"{url}/readyz", trust_env=False)
    except httpx.TransportError:
        return False
    return answer.status_code == 200 and answer.json()["sweep_age_seconds"] is not None
