"""A hand as a sheet's keeper describes it. Sheets store this, so later releases must read it."""

from typing import Annotated

from games.engine.notation import CardsJson
from games.engine.rules import InstantWin
from tienlen_service.plumbing.http.answers import Output, about


class Left(Output):
    """What a seat still held."""

    count: Annotated[int | None, about("Null if it was not given.")] = None
    cards: CardsJson = []
    bombs: Annotated[list[str], about("Shapes of bombs whose cards are not in `cards`.")] = []


class ChopPlay(Output):
    seat: int
    cards: CardsJson = []
    shape: Annotated[str | None, about("For a bomb whose cards were not given.")] = None
    out: bool = False


class Description(Output):
    places: list[int]
    left: list[Left] = []
    frozen: list[int] = []
    chops: list[list[ChopPlay]] = []
    instant_win: InstantWin | None = None
    last_play: CardsJson = []
    covered_by: int | None = None
