"""Limits on invitations. They are per host, so one host's cannot crowd out another's."""

from collections.abc import Collection

from accounts.models import Player
from accounts.moderation.services import blocks
from games.models import Game, Seat
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import invalid

FROM_A_STRANGER = 20
"""How many may wait, from a host with whom the player has finished no game."""
CROWDED = 100
"""Once this many wait in all, each further stranger gets one."""
# Cancelling a table frees its place under those limits.
BY_A_STRANGER = Rate(Message("invitations to this player"), 60, 3600)


def invitee(name: str, *, seated: Collection[Player], field: str) -> Player:
    player = Player.objects.named(name).filter(is_active=True).first()
    if player is None:
        raise invalid(field, say("No player is called {name}.", name=name))
    if player in seated:
        raise invalid(field, say("{name} has a seat already.", name=name))
    return player


def check_welcome(*, host: Player, player: Player, field: str) -> None:
    """Call it under the player's lock, which a block and any other invitation also take."""
    name = player.username
    if blocks.is_blocked(host.id, by=[player.id]):
        raise invalid(field, say("{name} takes no invitations from you.", name=name))
    if blocks.is_blocked(player.id, by=[host.id]):
        raise invalid(field, say("You have blocked {name}. Unblock them first.", name=name))
    mine = Seat.objects.filter(player=player)
    if mine.filter(game__status=Game.Status.FINISHED, game__seats__player=host).exists():
        return
    waiting = mine.filter(unfinished=True, joined=False)
    most = FROM_A_STRANGER if waiting[:CROWDED].count() < CROWDED else 1
    if waiting.filter(game__creator=host).count() >= most:
        raise invalid(field, say("{name} has yet to answer your other invitations.", name=name))
    BY_A_STRANGER.spend((host.id, player.id))
