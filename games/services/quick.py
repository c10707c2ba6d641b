"""Quick join: takes a seat at the oldest suitable public table, or opens a new one."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from accounts.moderation.models import Block
from games.engine.options import BadOption, stored_rules
from games.engine.rules import Rules
from games.models import Game, Seat
from games.services import absences, sittings, tables
from games.services.sittings import Sitting
from games.services.tables import Terms
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import lock_name, writing
from tienlen_service.plumbing.problems import Problem


def quick_join(*, player: Player, terms: Terms, client_seed: str, address: str = "") -> Sitting:
    """A caller who already waits at the only such table is given that one again."""
    with writing():
        # Callers who arrive together take turns, so the second finds the first one's table.
        lock_name(f"quick join {terms}")
        alike, has_room = _open_to_all(terms), _has_seat(Q(player=None, bot=""))
        mine = alike.filter(_has_seat(Q(player=player)))
        # A full one has been waiting for its players, and may be dealt now that this one is back.
        for id in _oldest_first(mine.filter(~has_room), terms.rules):
            return sittings.load(id)
        fit = alike.filter(has_room, ~_has_seat(_unsuitable(player, terms)))
        for id in _oldest_first(fit, terms.rules):
            # Others join by the table's id meanwhile, so look again under its lock.
            sitting = sittings.load(id, lock=True)
            is_open = sitting.game.status == Game.Status.OPEN and not sitting.game.by_invitation
            if is_open and _admits(sitting, player):
                return tables.join(game_id=id, player=player, client_seed=client_seed)
        for id in _oldest_first(mine, terms.rules):
            return sittings.load(id)
        return tables.open_table(
            creator=player, terms=terms, client_seed=client_seed, address=address
        )


def _admits(sitting: Sitting, player: Player) -> bool:
    try:
        tables.check_house(sitting, player)
    except Problem:
        return False
    if any(seat.player and seat.player.program != player.program for seat in sitting.seats):
        return False
    return any(seat.is_free for seat in sitting.seats)


def _open_to_all(terms: Terms) -> QuerySet[Game]:
    columns = terms.as_columns()
    del columns["rules"]
    return Game.objects.filter(
        status=Game.Status.OPEN,
        by_invitation=False,
        expires_at__gt=clock.now(),
        **columns,
    )


def _unsuitable(player: Player, terms: Terms) -> Q:
    """The seats that rule their table out."""
    sitter = OuterRef("player")
    blocks = Block.objects.filter(
        Q(player=player, blocked=sitter) | Q(player=sitter, blocked=player)
    )
    absent = absences.absent(turn_seconds=terms.turn_seconds, stake=terms.stake, now=clock.now())
    other_kind = Q(player__program=not player.program)
    return other_kind | Q(player=player) | Q(player__is_active=False) | Q(Exists(blocks)) | absent


def _has_seat(like: Q) -> Exists:
    return Exists(Seat.objects.filter(like, game=OuterRef("id")))


def _oldest_first(games: QuerySet[Game], rules: Rules) -> Iterator[UUID]:
    """Rules are compared here, as an earlier release's table lacks the newer options."""
    for id, stored in games.order_by("created_at", "id").values_list("id", "rules"):
        try:
            if stored_rules(stored) == rules:
                yield id
        except BadOption:
            continue
