"""What a review says, as it is stored."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from msgspec import Meta

from games.engine.cards import CardSet, read_set, written
from games.engine.notation import CardsJson

Verdict: TypeAlias = Literal["best", "good", "mistake", "blunder"]
WRONG = ("mistake", "blunder")


class BestMove(TypedDict):
    """For a play made out of turn, a pass stands for holding back."""

    action: Literal["play", "pass"]
    cards: CardsJson


class Grade(TypedDict):
    loss: Annotated[float, Meta(description="The stakes it is expected to cost against `best`.")]
    verdict: Verdict


class JudgedMove(Grade):
    number: int
    seat: int
    best: BestMove


class ReviewedSeat(TypedDict):
    seat: int
    loss: Annotated[float, Meta(description="Of all its moves.")]
    deal: Annotated[float, Meta(description="The stakes that its hand was worth as dealt.")]
    expected: Annotated[
        list[float],
        Meta(description="Its stakes with every hand known: as dealt, and after each move."),
    ]


class Findings(TypedDict):
    moves: list[JudgedMove]
    seats: list[ReviewedSeat]


Grades: TypeAlias = dict[str, Grade]
"""Of every move that a position allows, by `key_of` its cards."""


def key_of(cards: CardSet) -> str:
    return written(cards) or "pass"


def cards_of(best: BestMove) -> CardSet:
    return read_set(best["cards"])
