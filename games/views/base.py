"""What the game routes share."""

import logging
from uuid import UUID

from django.db import InterfaceError, OperationalError

from accounts.views.base import Endpoint
from games import models
from games.schemas import game as shown
from games.schemas.events import shown_to_all
from games.schemas.game import Game
from games.services import sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

logger = logging.getLogger(__name__)


class GameEndpoint(Endpoint):
    harmless_query = ("invite_code",)

    def visible(self, id: UUID) -> Sitting:
        sitting = sittings.load(id)
        sitting.check_visible(self.viewer, self.query.get("invite_code", ""))
        return sitting

    def check_sees_hands(self) -> None:
        if not self.sees_hands:
            raise Problem("forbidden", say("An app that may only read is shown no hand in play."))

    def show(self, sitting: Sitting) -> Game:
        if not (self.sees_hands or sitting.game.has_ended):
            return shown_to_all(sitting)
        game = shown.to_seat(shown_to_all(sitting), sitting, sitting.seat_for(self.viewer))
        return shown.at_site(game, site_of(self.request)) if game.private else game

    def show_all(self, games: list[models.Game]) -> list[Game]:
        return self.show_readable(sittings.with_seats(games))

    def show_readable(self, tables: list[Sitting]) -> list[Game]:
        """A game that cannot be read is left out, so that it takes no list or stream down."""
        readable = []
        for sitting in tables:
            try:
                readable.append(self.show(sitting))
            except (OperationalError, InterfaceError):
                raise
            except Exception as error:
                logger.error("Game %s cannot be read: %s", sitting.game.id, type(error).__name__)
        return readable

    def replay(self, made: UUID) -> Game:
        sitting = sittings.load(made)
        # One who has left a private table gets their retry answered, but may not watch its game.
        if sitting.dealt or sitting.game.club:
            sitting.check_visible(self.viewer)
        return self.show(sitting)
