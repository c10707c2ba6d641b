"""One run of the drill, and what it found."""

import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from tests.drill.copies import Copy
from tests.drill.faults import STEPPABLE_CLOCK, faults_for
from tests.drill.log import Watcher
from tests.drill.players import Friends, Stalled
from tests.drill.talk import Correspondents
from tests.drill.tournament import Club
from tests.harness.services import ROOT, TIENLEN, cluster, serving

LONGEST_RUN = 3600


class Report(NamedTuple):
    games: int
    moves: int
    messages: int
    holidays: int
    tournaments: int
    faults: Counter[str]
    findings: list[str]


def drill(
    target: str,
    *,
    games: int,
    faults: int,
    seed: int = 1,
    tables: int = 8,
    without: str = "",
    only: Collection[str] = (),
    patience: float = 120,
) -> Report:
    """`without` names a safeguard to remove, which the drill should then miss.

    `only` names the kinds of fault, if not all.
    """
    sabotaged = (sys.executable, str(ROOT / "tests/drill/sabotaged.py"), without)
    command = sabotaged if without else TIENLEN
    start = serving if target == "serve" else partial(cluster, linked=True)
    with start(command=command, **STEPPABLE_CLOCK) as service:
        friends = [Friends(service.urls, f"{seed}/{n}", patience) for n in range(tables)]
        copies = [Copy(table.players[0], f"{seed}/copy/{n}") for n, table in enumerate(friends)]
        pair = Correspondents(service.urls, f"{seed}/talk", patience)
        club = Club(service.urls, f"{seed}/club", patience)
        rng, kinds, struck = random.Random(seed), faults_for(service), Counter[str]()
        findings: list[str] = []
        watcher = Watcher(service)
        enough, give_up_at = threading.Event(), time.monotonic() + LONGEST_RUN

        def played() -> int:
            return sum(len(table.acknowledged) for table in friends)

        def repeat(step: Callable[[], None]) -> None:
            try:
                while not enough.is_set():
                    step()
            except Stalled as stalled:
                findings.append(str(stalled))

        steps = [*(table.play_a_game for table in friends), pair.go_on]
        # It could stall before the finding that a removed safeguard should lead to.
        steps += [] if without else [club.hold_a_tournament]
        with ThreadPoolExecutor(len(steps)) as pool:
            playing = [pool.submit(repeat, step) for step in steps]
            try:
                # Every kind comes up once before any comes up again.
                coming: list[str] = []
                while (struck.total() < faults or played() < games) and not findings:
                    if time.monotonic() > give_up_at or any(table.done() for table in playing):
                        findings.append("the run did not reach its games and faults")
                    time.sleep(rng.uniform(1, 4))
                    if faults:
                        coming = coming or rng.sample(sorted(only or kinds), len(only or kinds))
                        struck[kind := coming.pop()] += 1
                        kinds[kind](rng)
                        findings += watcher.look()
            finally:
                enough.set()
            for table_done in playing:
                table_done.result()

        if not findings:
            findings += watcher.faults([id for table in friends for id in table.acknowledged])
        findings += [fault for table in friends for fault in table.faults()]
        findings += [fault for copy in copies for fault in copy.faults(patience)]
        findings += [*pair.faults(), *club.faults(service)]
        if (audit := service.run("audit")).returncode:
            findings.append(audit.stdout + audit.stderr)
        moves = sum(len(made) for table in friends for made in table.acknowledged.values())
        counts = played(), moves, len(pair.said), pair.holidays, len(club.entrants)
        return Report(*counts, struck, findings)
