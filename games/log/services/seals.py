"""Entering finished games in the log, and sealing their records."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects

from games.engine.notation import result_json
from games.log.models import Entry
from games.log.services import appending, keys, reading
from games.models import Game, Move
from games.proof import seals, tree
from games.proof.seals import SealJson
from games.services import records, sittings
from games.services.records import RecordJson
from games.services.sittings import Sitting
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.db.sweeping import BATCH
from tienlen_service.plumbing.db.transactions import unlocked, writing

logger = logging.getLogger(__name__)


def sweep(**_: object) -> None:
    """The latest games go first, so that an earlier release's backlog holds none of them up."""
    waiting = Game.objects.filter(status=Game.Status.FINISHED, logged=False)
    with suppress(appending.Unsound):
        appending.signer()
        if games := list(waiting.order_by("-finished_at")[:BATCH]):
            enter(games[::-1])


def enter_all() -> None:
    """Also those that are marked as logged, but have no entry, as after `loaddata`."""
    appending.append(digests={})
    for games in batches([not_entered()], ["created_at", "id"], BATCH):
        enter(games)


def not_entered() -> QuerySet[Game]:
    entered = Exists(Entry.objects.filter(game=OuterRef("id")))
    return Game.objects.filter(~entered, status=Game.Status.FINISHED)


def sealed_records(games: Sequence[Game]) -> list[RecordJson]:
    """Of finished games. Any that the sweep has not reached is entered now."""
    ids = [game.id for game in games]
    if len(sealed := seals_of(ids)) < len(ids):
        appending.append(digests={g.id: digest_of(g) for g in games if g.id not in sealed})
        sealed = seals_of(ids)
    prefetch_related_objects(games, "header")
    moves = defaultdict(list)
    for move in Move.objects.filter(game__in=ids).order_by("game", "number"):
        moves[move.game_id].append(move)
    return [
        {
            **records.record_of(sitting, moves[sitting.game.id]),
            "clock": records.clock_of(sitting.game),
            "seal": sealed[sitting.game.id],
        }
        for sitting in sittings.with_seats(games)
    ]


def digest_of(game: Game) -> str:
    result = result_json(Sitting(game, ()).state.result, game.stake)
    return seals.digest_of({"head": game.head, "result": result, "clock": records.clock_of(game)})


def enter(games: Sequence[Game]) -> None:
    digests = {}
    for game in games:
        try:
            digests[game.id] = digest_of(game)
        except Exception as error:
            # It is marked all the same, so that it holds up no other. The audit names it.
            logger.error("Game %s cannot be logged: %s", game.id, type(error).__name__)
    with writing():
        appending.append(digests=digests)
        # One that is locked, as for a rematch, is marked by a later sweep.
        unlocked(Game.objects.filter(id__in=[game.id for game in games])).update(logged=True)


def seals_of(games: Sequence[UUID]) -> dict[UUID, SealJson]:
    """Each is proved in the first checkpoint that covered it, and so is the same for ever."""
    columns = ("game", "index", "checkpoint__size", "checkpoint__note", "checkpoint__key__public")
    rows = list(Entry.objects.filter(game__in=games).values_list(*columns, "checkpoint__key"))
    needed = {
        subtree for _, index, size, *_ in rows for subtree in tree.needed_to_prove(index, size)
    }
    hashes = reading.hashes_of(needed)
    endorsements = {id: keys.endorsements_up_to(id) for id in {row[-1] for row in rows}}
    return {
        game: seals.seal_json(key, index, tree.prove(index, size, hashes), note, endorsements[id])
        for game, index, size, note, key, id in rows
    }
