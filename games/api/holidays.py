"""A table's term `holidays`."""

from games.models import Game
from tienlen_service.plumbing.http.fields import Flag
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid


def holidays_field() -> Flag:
    about = "Whether a clock stands still while its player is away. Only, and by default, where"
    return Flag(required=False, help_text=f"{about} turns last an hour or more.")


def holidays_term(asked: bool | None, turn_seconds: int) -> bool:
    slow = Game(turn_seconds=turn_seconds).by_correspondence
    if asked and not slow:
        raise invalid("holidays", say("Holidays need turns that last an hour or more."))
    return slow if asked is None else asked
