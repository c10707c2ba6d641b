"""Posting chat messages, and who may read them."""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver

from accounts.models import Player
from accounts.moderation.models import Block
from accounts.notices.models import Event
from accounts.notices.services import feed
from accounts.services import players
from accounts.services.locks import locked_player
from games.models import Seat
from games.services import sittings
from games.services.sittings import Sitting
from games.talk.models import Message, Talk
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import announce
from tienlen_service.plumbing.problems import invalid

MESSAGE = "message"


def write(*, game_id: UUID, player_id: UUID, text: str) -> Message:
    """The game is not locked, so talk never holds up a move. The player is, against deletion."""
    sitting = sittings.load(game_id)
    with locked_player(player_id) as player:
        players.check_active(player)
        sitting.own_seat(player)
        talk, _ = Talk.objects.select_for_update(no_key=True).get_or_create(id=sitting.game.series)
        talk.version += 1
        talk.save(update_fields=["version"])
        announce(talk, talk.version)
        message = Message.objects.create(talk=talk, game_id=game_id, player=player, text=text)
        for reader in _readers(sitting, player):
            feed.add(reader, MESSAGE, game=game_id, player=player, message=message.id)
        return message


def _readers(sitting: Sitting, writer: Player) -> list[Player]:
    """One who is only invited cannot read yet, except at the game before a rematch."""
    seats = [seat for seat in sitting.seats if seat.joined or sitting.game.previous_id]
    others = [seat.player for seat in seats if seat.player and seat.player != writer]
    deaf = set(
        Block.objects.filter(player__in=others, blocked=writer).values_list("player", flat=True)
    )
    return [player for player in others if player.id not in deaf]


def _said_near(player_id: UUID) -> QuerySet[Message]:
    """A seat that is only kept counts, so that a call to join a rematch reaches those it is for."""
    my_seat = Seat.objects.filter(game=OuterRef("game"), player_id=player_id)
    return Message.objects.filter(Exists(my_seat))


def heard_by(player_id: UUID, series: UUID, after: int) -> QuerySet[Message]:
    blocked = Block.objects.filter(player=player_id, blocked=OuterRef("player"))
    heard = _said_near(player_id).filter(~Exists(blocked), talk=series, id__gt=after)
    return heard.select_related("player")


def version_of(series: UUID) -> int:
    """Read it before the messages: one that comes in between is then looked for again."""
    return Talk.objects.filter(id=series).values_list("version", flat=True).first() or 0


def find_reported(id: int, *, reader: Player, writer: Player) -> Message:
    """A block does not matter here, as it often comes before the report."""
    # One who has left the waiting room since has no seat, but was told of it.
    was_told = Event.objects.filter(feed=reader.id, message=id).exists()
    heard = Message.objects.all() if was_told else _said_near(reader.id)
    message = heard.filter(id=id, player=writer).first()
    if message is None:
        raise invalid("message", say("This player wrote no such message at a table of yours."))
    return message


@receiver(players.erasing)
def _erase(player: Player, **_: object) -> None:
    Message.objects.filter(player=player).delete()
