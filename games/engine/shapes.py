"""The shapes that cards can form, whatever the rules make of them."""

from typing import NamedTuple

from games.engine.cards import RANKS, TWOS, CardSet


class Shape(NamedTuple):
    """`width` cards of each of `length` consecutive ranks."""

    name: str
    width: int
    length: int

    @property
    def size(self) -> int:
        return self.width * self.length


SINGLE = Shape("single", 1, 1)
PAIR = Shape("pair", 2, 1)
TRIPLE = Shape("triple", 3, 1)
QUAD = Shape("quad", 4, 1)
SEQUENCES = tuple(Shape(f"sequence:{n}", 1, n) for n in range(3, len(RANKS) + 1))
# The largest hand, 18 cards, holds nine pairs or four quads.
PAIR_RUNS = tuple(Shape(f"pair_run:{n}", 2, n) for n in range(3, 10))
QUAD_RUNS = tuple(Shape(f"quad_run:{n}", 4, n) for n in range(2, 5))

SHAPES = {s.name: s for s in (SINGLE, PAIR, TRIPLE, QUAD, *SEQUENCES, *PAIR_RUNS, *QUAD_RUNS)}
BOMB_SHAPES = (QUAD, *PAIR_RUNS, *QUAD_RUNS)
TWOS_TARGETS = ("twos:1", "twos:2", "twos:3")


class Combination(NamedTuple):
    shape: Shape
    cards: CardSet
    """Empty for a bomb that a score sheet knows only by its shape."""

    @property
    def is_twos(self) -> bool:
        """A single, pair or triple of twos. Four twos are a quad."""
        return not self.cards & ~TWOS and self.shape.size < 4

    @property
    def target(self) -> str:
        """The name under which a bomb table lists this combination."""
        return TWOS_TARGETS[self.shape.width - 1] if self.is_twos else self.shape.name
