"""Quick join: the oldest public table with these terms, or a new one."""

from accounts.models import Player
from games.engine.options import BadOption, read_rules
from games.engine.rules import Rules
from games.models import Game
from games.services import sittings, tables
from games.services.sittings import Sitting
from games.services.tables import Terms
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import lock_name, writing


def quick_join(*, player: Player, terms: Terms, client_seed: str) -> Sitting:
    """A caller who already waits at the only such table is given that one again."""
    with writing():
        # Callers who arrive together take turns, so the second finds the first one's table.
        lock_name(f"quick join {terms}")
        columns = terms.as_columns()
        del columns["rules"]
        alike = Game.objects.filter(status=Game.Status.OPEN, expires_at__gt=clock.now(), **columns)
        # Free seats are looked for afresh under each game's lock.
        with_room = alike.filter(seats__player=None, seats__bot="").distinct()
        already_waiting = None
        for game in with_room.order_by("created_at", "id"):
            if not _has_rules(game, terms.rules):
                continue
            sitting = sittings.load(game.id, lock=True)
            mine = sitting.seat_for(player)
            if sitting.game.status != Game.Status.OPEN:
                continue
            if mine and mine.joined:
                already_waiting = already_waiting or sitting
            elif mine or any(seat.is_free for seat in sitting.seats):
                return tables.join(game_id=game.id, player=player, client_seed=client_seed)
        return already_waiting or tables.open_table(
            creator=player, terms=terms, client_seed=client_seed
        )


def _has_rules(game: Game, rules: Rules) -> bool:
    """A table that an earlier release opened lacks the newer options."""
    try:
        return read_rules(game.rules) == rules
    except BadOption:
        return False
