"""The networks' forward passes. Each leaves its activations in `work`, for training to use."""

import math

from games.bots.compiled.jit import Floats, inner
from games.bots.compiled.units import Units, active, add, add_scaled, dot, gate, put, row, zeros
from games.bots.model.features import (
    Planes,
    move_planes,
    seat_planes,
    situation_planes,
    table_planes,
)
from games.bots.model.position import SCHOOLS, Numbers, Position
from games.bots.model.tells import tell_planes, traits
from games.bots.model.terms import Terms
from games.bots.model.weights import (
    CRITIC_HIDDEN,
    CRITIC_JOINT,
    CRITIC_SEAT,
    CRITIC_STAKES,
    POLICY_HIDDEN,
    POLICY_MOVE,
    POLICY_SCORE,
    READER_HIDDEN,
    READER_TRAITS,
    WIDTH,
    Matrix,
)
from games.engine.cards import CardSet
from games.engine.rules import MAX_SEATS
from games.engine.state import Seat

# The critic's rows of `work`: one for each seat, then these.
JOINT_LAYER, HIDDEN_LAYER = MAX_SEATS, MAX_SEATS + 1
CRITIC_LAYERS = MAX_SEATS + 2
# The reader's: this many for each seat, of which the last holds the weights of the traits.
READER_LAYERS = 3


@inner
def embed(total: Units, weights: Matrix, first: int, planes: Planes) -> Units:
    """Add the row of every bit that is set."""
    for plane in planes:
        while plane:
            bit = plane.bit_length() - 1
            plane ^= 1 << bit
            total = add(total, row(weights, first + bit))
        first += 64
    return total


@inner
def dense(total: Units, weights: Matrix, first: int, work: Matrix, layer: int) -> Units:
    """Add a layer's answer to `work[layer]`, most of whose units are 0 and can be skipped."""
    for start in range(0, WIDTH, 64):
        units = active(row(work, layer), start)
        while units:
            bit = units.bit_length() - 1
            units ^= 1 << bit
            total = add_scaled(total, work[layer, start + bit], row(weights, first + start + bit))
    return add(total, row(weights, first + WIDTH))


@inner
def rectify(work: Matrix, layer: int, units: Units) -> Units:
    return put(work, layer, gate(units, units))


@inner
def weigh_moves(
    policy: Matrix,
    terms: Terms,
    position: Position,
    moves: Numbers,
    count: int,
    work: Matrix,
    chances: Floats,
    sharpness: float = 1.0,
) -> None:
    """The policy's chance of making each move. Uses two rows of `work` for each."""
    situation = embed(zeros(), policy, 0, situation_planes(terms, position))
    for index in range(count):
        planes = move_planes(terms, position, moves[index])
        rectify(work, 2 * index, embed(situation, policy, POLICY_MOVE, planes))
        hidden = dense(zeros(), policy, POLICY_HIDDEN, work, 2 * index)
        score = dot(rectify(work, 2 * index + 1, hidden), row(policy, POLICY_SCORE))
        chances[index] = sharpness * score
    softmax(chances, count)


@inner
def softmax(scores: Floats, count: int) -> None:
    """Turn the first `count` scores into chances."""
    best, total = -math.inf, 0.0
    for index in range(count):
        best = max(best, scores[index])
    for index in range(count):
        scores[index] = math.exp(scores[index] - best)
        total += scores[index]
    for index in range(count):
        scores[index] /= total


@inner
def draw(chances: Floats, count: int, luck: float) -> int:
    """An index, by its chance, for `luck` between 0 and 1."""
    for index in range(count - 1):
        luck -= chances[index]
        if luck < 0:
            return index
    return count - 1


@inner
def run_critic(critic: Matrix, terms: Terms, position: Position, work: Matrix) -> None:
    """Seats are counted from the one on turn. Read the answer with `foretold`."""
    table = embed(zeros(), critic, 0, table_planes(terms, position))
    joint = zeros()
    for step in range(terms.seats):
        planes = seat_planes(terms, position, (position.turn + step) % terms.seats)
        rectify(work, step, embed(table, critic, CRITIC_SEAT, planes))
        joint = dense(joint, critic, CRITIC_JOINT + step * (WIDTH + 1), work, step)
    rectify(work, JOINT_LAYER, joint)
    rectify(work, HIDDEN_LAYER, dense(zeros(), critic, CRITIC_HIDDEN, work, JOINT_LAYER))


@inner
def foretold(critic: Matrix, terms: Terms, position: Position, work: Matrix, seat: Seat) -> float:
    """The stakes that the seat should end with, in units of the table's spread."""
    step = (seat - position.turn) % terms.seats
    to_come = dot(row(work, HIDDEN_LAYER), row(critic, CRITIC_STAKES + step))
    return position.stakes[seat] / terms.spread + to_come


@inner
def run_reader(
    reader: Matrix, terms: Terms, position: Position, tells: Numbers, work: Matrix
) -> None:
    """Read the answer with `likelihood`, or the profiler's with `school_chances`."""
    for seat in range(terms.seats):
        first = READER_LAYERS * seat
        rectify(work, first, embed(zeros(), reader, 0, tell_planes(terms, position, tells, seat)))
        rectify(work, first + 1, dense(zeros(), reader, READER_HIDDEN, work, first))
        put(work, first + 2, dense(zeros(), reader, READER_TRAITS, work, first + 1))


@inner
def school_chances(work: Matrix, seat: Seat, chances: Floats) -> None:
    for school in range(SCHOOLS):
        chances[school] = work[READER_LAYERS * seat + 2, school]
    softmax(chances, SCHOOLS)


@inner
def likelihood(terms: Terms, work: Matrix, seat: Seat, hand: CardSet) -> float:
    """The log of how well this hand fits the seat's moves, up to a constant."""
    total, first = 0.0, 0
    for plane in traits(terms, hand):
        while plane:
            bit = plane.bit_length() - 1
            plane ^= 1 << bit
            total += work[READER_LAYERS * seat + 2, first + bit]
        first += 64
    return total
