"""What the game routes share."""

from uuid import UUID

from accounts.api.endpoint import Endpoint, Json
from games.api.rendering import game_json
from games.models import Game
from games.services import sittings
from games.services.sittings import Sitting


class GameEndpoint(Endpoint):
    harmless_query = ("invite_code",)

    def visible(self, id: UUID) -> Sitting:
        sitting = sittings.load(id)
        sitting.check_visible(self.viewer, self.query.get("invite_code", ""))
        return sitting

    def show(self, sitting: Sitting) -> Json:
        return game_json(sitting, self.viewer, self.request)

    def show_all(self, games: list[Game]) -> list[Json]:
        return [self.show(sitting) for sitting in sittings.with_seats(games)]

    def replay(self, made: UUID) -> Json:
        sitting = sittings.load(made)
        # One who has left a private table gets their retry answered, but may not watch its game.
        if sitting.dealt:
            sitting.check_visible(self.viewer)
        return self.show(sitting)
