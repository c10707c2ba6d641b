"""What a review says, as it is stored and served."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from games.engine.notation import CardsJson


class BestMove(TypedDict):
    """For a play made out of turn, a pass stands for holding back."""

    action: Literal["play", "pass"]
    cards: CardsJson


class ReviewedMove(TypedDict):
    """A play or pass that offered a choice, judged from what its seat could see."""

    number: int
    seat: int
    best: BestMove
    loss: Annotated[float, Meta(description="The stakes it is expected to cost against `best`.")]
    verdict: Literal["best", "good", "mistake", "blunder"]


class ReviewedSeat(TypedDict):
    seat: int
    loss: Annotated[float, Meta(description="Of all its moves.")]
    deal: Annotated[float, Meta(description="The stakes that its hand was worth as dealt.")]
    expected: Annotated[
        list[float],
        Meta(description="Its stakes with every hand known: as dealt, and after each move."),
    ]


class Findings(TypedDict):
    moves: list[ReviewedMove]
    seats: list[ReviewedSeat]
