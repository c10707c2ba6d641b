from django.db import models

from accounts.models import Player
from games.models import Game
from tienlen_service.plumbing import clock


class Talk(models.Model):
    """All that is said in one series, whose id it has. Its row lock is taken after any other.

    Messages are inserted under that lock, so their ids follow commit order and a cursor skips
    nothing. Streams watch `version`, which rises with each message, and no game's does.
    """

    id = models.UUIDField(primary_key=True)
    version = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"talk of series {self.id}"


class Message(models.Model):
    talk = models.ForeignKey(Talk, models.PROTECT, db_index=False, related_name="messages")
    # Where it was said, which decides who may read it: a rematch can seat someone else.
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=clock.now)

    class Meta:
        indexes = [
            models.Index(name="messages_in", fields=["talk", "id"]),
            models.Index(name="messages_by", fields=["player", "id"]),
        ]

    def __str__(self) -> str:
        return f"message {self.id}"
