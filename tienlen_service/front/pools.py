"""A thread pool with fair queueing: round robin by address, then by account at that address."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeAlias, TypeVar
from uuid import UUID

from tienlen_service.front.callers import BURST_SECONDS, Caller, CpuBudget, PendingBytes
from tienlen_service.plumbing.db.transactions import drop_dead_connection

T = TypeVar("T")
_Queue: TypeAlias = dict[Future[Any], Callable[[], Any]]

SERVICE = Caller("", None)
"""The process's own work, which goes first."""


class WorkerPool:
    def __init__(
        self,
        name: str,
        threads: int,
        *,
        by_address: bool = False,
        burst_seconds: float = BURST_SECONDS,
        pending: PendingBytes | None = None,
    ) -> None:
        self.pending = pending or PendingBytes()
        self.cpu = CpuBudget(by_address=by_address, burst_seconds=burst_seconds)
        self._lock = threading.Lock()
        # A stack of idle threads' wakeup locks. The last to work is woken first: its caches are
        # warm.
        self._idle: list[threading.Lock] = []
        # Dictionary order is the round robin: an entry that is served moves to the end.
        self._queues: dict[str, dict[UUID | None, _Queue]] = {}
        self.threads = [
            threading.Thread(target=self._work, name=f"{name}-{number}", daemon=True)
            for number in range(threads)
        ]
        for thread in self.threads:
            thread.start()

    def submit(self, work: Callable[[], T], caller: Caller = SERVICE) -> Future[T]:
        """Cancelling the future takes the work out of the queue, unless it has begun."""
        future: Future[T] = Future()
        with self._lock:
            accounts = self._queues.setdefault(caller.address, {})
            accounts.setdefault(caller.account, {})[future] = work
            if self._idle:
                self._idle.pop().release()
        future.add_done_callback(lambda done: self._withdraw(done, caller))
        return future

    def _withdraw(self, future: Future[Any], caller: Caller) -> None:
        if not future.cancelled():
            return
        with self._lock:
            if future in self._queues.get(caller.address, {}).get(caller.account, {}):
                self._take(future, *caller)

    def _take(self, future: Future[Any], address: str, account: UUID | None) -> Callable[[], Any]:
        accounts = self._queues.pop(address)
        queue = accounts.pop(account)
        work = queue.pop(future)
        if queue:
            accounts[account] = queue
        if accounts:
            self._queues[address] = accounts
        return work

    def _work(self) -> None:
        (wakeup := threading.Lock()).acquire()
        while True:
            if not self._run_next(wakeup):
                wakeup.acquire()

    def _run_next(self, wakeup: threading.Lock) -> bool:
        """Run one job. With none queued, register `wakeup` for `submit` and return False."""
        with self._lock:
            if not self._queues:
                self._idle.append(wakeup)
                return False
            own = SERVICE.address in self._queues
            address = SERVICE.address if own else next(iter(self._queues))
            account, queue = next(iter(self._queues[address].items()))
            future = next(iter(queue))
            work = self._take(future, address, account)
        if future.set_running_or_notify_cancel():
            try:
                drop_dead_connection()
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
        return True
