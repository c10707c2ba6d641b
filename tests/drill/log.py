"""Someone outside who watches the log through the faults, and checks it at the end."""

import subprocess
from collections.abc import Collection, Iterator

from games.proof.watching import Watch
from tests.harness.processes import eventually
from tests.harness.services import Service
from tienlen_service.plumbing import strict_json


class Watcher:
    def __init__(self, service: Service) -> None:
        self._service, self._state = service, service.folder / "watched.json"

    def look(self) -> Iterator[str]:
        """Between faults, when the log may well be out of reach for a while."""
        if (ran := self._watch()).returncode == 1:
            yield ran.stdout + ran.stderr

    def faults(self, games: Collection[str]) -> Iterator[str]:
        """Call it before any record is fetched, as that would enter a game that the sweep lost."""
        try:
            eventually(lambda: set(games) <= self._entered(), seconds=30)
        except TimeoutError:
            yield f"the log lacks {len(set(games) - self._entered())} finished games"
        if (ran := self._watch()).returncode:
            yield ran.stdout + ran.stderr

    def _entered(self) -> set[str]:
        self._watch()
        if not self._state.exists():
            return set()
        return set(Watch.from_json(strict_json.loads(self._state.read_bytes())).games)

    def _watch(self) -> subprocess.CompletedProcess[str]:
        return self._service.run("watch-log", self._service.url, "--state", self._state)
