"""Limits a worker's concurrent delivery attempts, and chooses which goes next."""

import threading
from collections import Counter
from itertools import islice
from typing import NamedTuple
from uuid import UUID


class Line(NamedTuple):
    """The deliveries to one webhook, browser or mailbox."""

    id: UUID
    account: UUID
    channel: str


class Slots:
    """An account's share is a part of what is still free.

    So it shrinks as the slots fill, and the last of them go only to accounts that have none.
    """

    def __init__(self, *, total: int, shares: int, each_line: int) -> None:
        self.total, self.shares, self.each_line = total, shares, each_line
        self._lock = threading.Lock()
        self._lines = Counter[Line]()
        self._accounts = Counter[tuple[UUID, str]]()
        # Lines that have no attempt under way and were refused one, first come first.
        self._waiting: dict[Line, None] = {}

    def take(self, line: Line) -> bool:
        with self._lock:
            if fits := self._fits(line):
                self._count(line, 1)
                self._waiting.pop(line, None)
            elif not self._lines[line]:
                self._waiting[line] = None
            return fits

    def give_back(self, line: Line) -> list[Line]:
        """The lines that should now look for their next delivery, in order."""
        with self._lock:
            self._count(line, -1)
            # One for every free slot, as a line that was woken before may have had nothing left.
            woken = list(islice(filter(self._fits, self._waiting), self._free))
            for each in woken:
                del self._waiting[each]
            return [*woken, line]

    def room_in(self, line: Line) -> int:
        return self.each_line - self._lines[line]

    @property
    def _free(self) -> int:
        return self.total - self._lines.total()

    def _fits(self, line: Line) -> bool:
        free = self._free
        share = max(1, free // self.shares) if free else 0
        return self.room_in(line) > 0 and self._accounts[line.account, line.channel] < share

    def _count(self, line: Line, change: int) -> None:
        # Adding counters drops the keys that reach zero.
        self._lines += Counter({line: change})
        self._accounts += Counter({(line.account, line.channel): change})


POSTS = Slots(total=500, shares=25, each_line=3)
"""For webhooks and push. A slot is a socket, and a process can often open only 1,024."""
MAILS = Slots(total=8, shares=8, each_line=1)
