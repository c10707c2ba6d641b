"""After a restore: a seed that the backup holds as unused may since have been shown."""

from accounts.models import Player
from accounts.models.players import new_seed
from accounts.services.locks import locked_players
from games.engine.deal import commitment_to
from games.models import Game
from games.services import sittings
from games.tournaments.services import seeds as tournament_seeds
from tienlen_service.plumbing.db.keysets import batches


def renew_unused() -> tuple[int, int]:
    """How many players' and open tables' seeds were renewed."""
    players = tables = 0
    for batch in batches([Player.objects.only("id")], ["id"], 500):
        with locked_players([player.id for player in batch]) as locked:
            for player in locked.values():
                player.next_seed = new_seed()
        players += len(batch)
    for id in list(Game.objects.filter(status=Game.Status.OPEN).values_list("id", flat=True)):
        with sittings.locked(id) as sitting:
            game = sitting.game
            if game.status == Game.Status.OPEN:
                game.server_seed = new_seed()
                game.commitment = commitment_to(bytes.fromhex(game.server_seed))
                game.version += 1
                sitting.save()
                tables += 1
    tournament_seeds.renew()
    return players, tables
