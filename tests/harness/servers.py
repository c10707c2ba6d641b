"""Throwaway PostgreSQL and Redis servers.

`python -m tests.harness.servers COMMAND...` runs a command with `DATABASE_URL` set to one.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg
import redis

from tests.harness.processes import Process, eventually, free_port


def program(name: str) -> str:
    """Debian keeps PostgreSQL's server programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = str(debian[-1]) if debian else shutil.which(name)
    if found is None:
        raise FileNotFoundError(f"{name} is not installed: see .ci/run for the packages")
    return found


def new_database(server_url: str) -> str:
    name = f"tienlen_{secrets.token_hex(4)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class PostgreSQL:
    def __init__(self, folder: Path) -> None:
        port, data = free_port(), folder / "data"
        self.url = f"postgres://postgres@127.0.0.1:{port}/postgres"
        # PostgreSQL refuses to run as root.
        user: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(folder, "postgres")
        init = ["-D", str(data), "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run([program("initdb"), *init], check=True, capture_output=True, **user)
        command = [program("postgres"), "-D", data, "-p", port, "-h", "127.0.0.1", "-k", ""]
        self.process = Process([*command, "-N", 200], folder / "postgresql.log", **user)
        self.wait()

    def wait(self) -> None:
        eventually(self._answers, "PostgreSQL")

    @contextmanager
    def read_only(self) -> Iterator[None]:
        """As after a failover, a connection that is made meanwhile stays read-only for good."""
        with psycopg.connect(self.url, autocommit=True) as own:
            own.execute("ALTER DATABASE postgres SET default_transaction_read_only = on")
            own.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = 'postgres' AND pid <> pg_backend_pid()"
            )
            try:
                yield
            finally:
                own.execute("ALTER DATABASE postgres RESET default_transaction_read_only")

    def _answers(self) -> bool:
        if not self.process.running:
            # Just after a kill it may refuse to start, until the old one's memory is released.
            self.process.start()
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis:
    def __init__(self, folder: Path) -> None:
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url)
        command = [program("redis-server"), "--port", port, "--bind", "127.0.0.1", "--save", ""]
        self.process = Process(command, folder / "redis.log")
        self.wait()

    def wait(self) -> None:
        eventually(self._answers, "Redis")

    def flush(self) -> None:
        self.wait()
        self.client.flushall()

    def _answers(self) -> bool:
        try:
            return bool(self.client.ping())
        except redis.ConnectionError:
            return False


@contextmanager
def postgresql() -> Iterator[PostgreSQL]:
    with tempfile.TemporaryDirectory(prefix="tienlen-postgresql-") as folder:
        server = PostgreSQL(Path(folder))
        try:
            yield server
        finally:
            server.process.stop(signal.SIGINT)


@contextmanager
def redis_server() -> Iterator[Redis]:
    with tempfile.TemporaryDirectory(prefix="tienlen-redis-") as folder:
        server = Redis(Path(folder))
        try:
            yield server
        finally:
            server.process.stop()


if __name__ == "__main__":
    with postgresql() as started:
        # Emptying every table after each test would mostly wait for the disk.
        with psycopg.connect(started.url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = off")
            connection.execute("SELECT pg_reload_conf()")
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": started.url})
    sys.exit(status)
