"""Processes that a test starts, and stops again by their own ids."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

T = TypeVar("T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def eventually(check: Callable[[], T | None], what: str = "", seconds: float = 60) -> T:
    """The first true value of `check`. The limit only stops a hang: it is no test of speed."""
    give_up_at = time.monotonic() + seconds
    while not (value := check()):
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"gave up waiting: {what or check}")
        time.sleep(0.05)
    return value


class Process:
    def __init__(
        self, command: Sequence[object], log: Path, env: Mapping[str, str] | None = None, **how: Any
    ) -> None:
        self.command, self.log, self.env, self._how = [str(c) for c in command], log, env, how
        self.start()

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.env,
                cwd=self.log.parent,
                start_new_session=True,
                **self._how,
            )

    @property
    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self) -> bool:
        return self.popen.poll() is None

    def family(self) -> list[psutil.Process]:
        with suppress(psutil.NoSuchProcess):
            if self.running:
                parent = psutil.Process(self.popen.pid)
                return [parent, *parent.children(recursive=True)]
        return []

    def supervised(self) -> list[psutil.Process]:
        """Its children, but for the one that only tidies up after Python's multiprocessing."""
        children = []
        for child in self.family()[1:]:
            with suppress(psutil.NoSuchProcess):
                tidies = "resource_tracker" in " ".join(child.cmdline())
                children += [child] if child.ppid() == self.popen.pid and not tidies else []
        return children

    def signal_all(self, number: int) -> None:
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)

    def kill(self) -> None:
        """`kill -9`, children too."""
        self.signal_all(signal.SIGSTOP)
        family = self.family()
        self.signal_all(signal.SIGKILL)
        self.popen.wait()
        eventually(lambda: not any(map(is_alive, family)), "killed processes to go")

    def stop(self, number: int = signal.SIGTERM) -> int:
        self.signal_all(signal.SIGCONT)
        if self.running:
            os.kill(self.popen.pid, number)
        try:
            return self.popen.wait(30)
        except subprocess.TimeoutExpired:
            self.kill()
            raise


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
