"""A table's rules: a value for every option."""

from dataclasses import MISSING, dataclass, field, fields
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from games.engine.shapes import (
    PAIR,
    PAIR_RUNS,
    QUAD,
    QUAD_RUNS,
    SEQUENCES,
    SINGLE,
    TRIPLE,
    Shape,
)

FirstLead = Literal["lowest_card", "winner"]
Scoring = Literal["loser_pays", "ranked", "per_card", "winner_takes_all"]
CustomaryWin = Literal["four_threes", "three_pairs_from_three", "one_colour"]
InstantWin = Literal["dragon", "five_pair_run", "four_twos", "six_pairs", CustomaryWin]
Cover = Literal["frozen", "last_card"]
Price = Annotated[int, Meta(ge=0, le=100)]

MIN_SEATS = 2
MAX_SEATS = 4
LARGEST_HAND = 18


class Bomb(NamedTuple):
    shape: Shape
    targets: tuple[str, ...]


class Penalties(NamedTuple):
    """Prices in stakes."""

    black_two: Price
    red_two: Price
    three_pairs: Price
    quad: Price
    four_pairs: Price
    frozen: Price


@dataclass(frozen=True)
class Rules:
    """Build these with `options.read_rules`, which refuses bad and conflicting values.

    This is where an option is declared. Its type gives its values, and so how it is read, its JSON
    schema and the tests' random rules. One that came after the first record format also has a
    default, which plays as before, and names its format. `needs_cap`: unless it is null or at its
    default, only a `loss_cap` bounds what a seat can lose.
    """

    three_player_deal: Literal[13, 17]
    first_lead: FirstLead
    pair_runs: bool
    twos_in_runs: bool
    follow_suit: bool
    finish_on_two: bool
    pass_locks_out: bool
    bombs: tuple[Bomb, ...]
    interrupts: tuple[Shape, ...]
    jump_in: bool
    peeks: Annotated[int, Meta(ge=0, le=3)]
    instant_wins: tuple[InstantWin, ...]
    instant_win_price: Annotated[int, Meta(ge=1, le=100)]
    scoring: Scoring
    penalties: Penalties | None = field(metadata={"needs_cap": True})
    loss_cap: Annotated[int, Meta(ge=1, le=1000)] | None
    place_prices: Annotated[tuple[Price, ...], Meta(min_length=2, max_length=2)] = field(
        default=(2, 1), metadata={"since": 2}
    )
    three_of_spades_win: Annotated[int, Meta(ge=1, le=10)] = field(
        default=1, metadata={"since": 2, "needs_cap": True}
    )
    three_of_spades_left: Price = field(default=0, metadata={"since": 2, "needs_cap": True})
    covers: tuple[Cover, ...] = field(default=(), metadata={"since": 2, "needs_cap": True})

    @cached_property
    def bomb_shapes(self) -> frozenset[Shape]:
        return frozenset(bomb.shape for bomb in self.bombs)

    @cached_property
    def shapes(self) -> dict[tuple[int, int], Shape]:
        """The shapes that are combinations here, by width and length, shortest first."""
        pair_runs = PAIR_RUNS if self.pair_runs else ()
        quad_runs = (shape for shape in QUAD_RUNS if shape in self.bomb_shapes)
        shapes = (SINGLE, PAIR, TRIPLE, QUAD, *SEQUENCES, *pair_runs, *quad_runs)
        return {(shape.width, shape.length): shape for shape in shapes}

    @property
    def plays_on(self) -> bool:
        """Whether play goes on after the first seat is out."""
        return self.scoring in ("loser_pays", "ranked")

    def bombs_against(self, target: str) -> list[Shape]:
        return [bomb.shape for bomb in self.bombs if target in bomb.targets]

    def cards_each(self, seats: int) -> int:
        return self.three_player_deal if seats == 3 else 13

    def as_options(self) -> dict[str, Any]:
        """The JSON form, which `options.read_rules` reads back."""
        values = ((name, getattr(self, name)) for name in OPTIONS)
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values} | {
            "bombs": {bomb.shape.name: list(bomb.targets) for bomb in self.bombs},
            "interrupts": [shape.name for shape in self.interrupts],
            "penalties": self.penalties and self.penalties._asdict(),
        }


OPTIONS = tuple(option.name for option in fields(Rules))
DEFAULTS = {
    option.name: option.default for option in fields(Rules) if option.default is not MISSING
}
NEED_A_CAP = tuple(option.name for option in fields(Rules) if "needs_cap" in option.metadata)
# The record format that first had each option.
SINCE: dict[str, int] = {option.name: option.metadata.get("since", 1) for option in fields(Rules)}
