"""The steps of `log` that need the service's own code and database."""

import json
import random
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from uuid import uuid4

from games.log.models import Entry
from games.log.services import appending, reading, seals
from games.proof.tiles import WIDTH, Tile


def grow(count: int) -> None:
    for _ in range(count // 500):
        _append(500)


def costs(samples: int) -> None:
    """Prints the seconds that each step took, at random places in the log."""
    size, took = Entry.objects.latest("index").index, defaultdict(list)

    def timed(name: str, step: Callable[..., object], *arguments: object) -> None:
        began = time.perf_counter()
        step(*arguments)
        took[name].append(time.perf_counter() - began)

    for _ in range(samples):
        index = random.randrange(size - WIDTH)
        timed("appending", _append, 1)
        timed("proving", seals.seals_of, [Entry.objects.get(index=index).game])
        timed("a tile", reading.tile_bytes, Tile(0, index // WIDTH, WIDTH))
    print(json.dumps(took))


def _append(count: int) -> None:
    appending.append(digests={uuid4(): secrets.token_hex(32) for _ in range(count)})
