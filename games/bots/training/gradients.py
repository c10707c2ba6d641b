"""Backpropagation through the networks of `compiled.networks`, from the layers that they left."""

import math

import numpy as np

from games.bots.compiled.jit import Floats, inner
from games.bots.compiled.networks import HIDDEN_LAYER, JOINT_LAYER
from games.bots.compiled.units import Units, active, add, add_scaled, dot, gate, put, row, zeros
from games.bots.model.features import (
    Planes,
    move_planes,
    seat_planes,
    situation_planes,
    table_planes,
)
from games.bots.model.position import Numbers, Position
from games.bots.model.terms import Terms
from games.bots.model.weights import (
    CRITIC_HIDDEN,
    CRITIC_JOINT,
    CRITIC_SEAT,
    CRITIC_STAKES,
    POLICY_HIDDEN,
    POLICY_MOVE,
    POLICY_SCORE,
    WIDTH,
    Matrix,
)

_SMALL_PUSH = 5e-3


@inner
def unembed(slope: Units, gradient: Matrix, first: int, planes: Planes) -> None:
    for plane in planes:
        while plane:
            bit = plane.bit_length() - 1
            plane ^= 1 << bit
            put(gradient, first + bit, add(row(gradient, first + bit), slope))
        first += 64


@inner
def undense(
    slope: Units, weights: Matrix, gradient: Matrix, first: int, work: Matrix, layer: int
) -> Units:
    """Add to a layer's gradient, and replace its input `work[layer]` by the slope there."""
    for start in range(0, WIDTH, 64):
        units = active(row(work, layer), start)
        while units:
            bit = units.bit_length() - 1
            units ^= 1 << bit
            unit = start + bit
            at = first + unit
            put(gradient, at, add_scaled(row(gradient, at), work[layer, unit], slope))
            work[layer, unit] = dot(row(weights, at), slope)
    put(gradient, first + WIDTH, add(row(gradient, first + WIDTH), slope))
    return row(work, layer)


@inner
def reinforce(
    policy: Matrix,
    gradient: Matrix,
    terms: Terms,
    position: Position,
    moves: Numbers,
    chances: Floats,
    work: Matrix,
    chosen: int,
    advantage: float,
    curiosity: float,
) -> float:
    """Favour the chosen move by its advantage, and entropy by `curiosity`. Returns the entropy."""
    entropy = 0.0
    for chance in chances:
        entropy -= chance * math.log(chance + 1e-30)
    situation = zeros()
    for index, chance in enumerate(chances):
        push = advantage * (int(index == chosen) - chance)
        push -= curiosity * chance * (math.log(chance + 1e-30) + entropy)
        if abs(push) < _SMALL_PUSH:
            # Most pushes are tiny. Making a few of them, and larger, is as good and much quicker.
            if np.random.random() * _SMALL_PUSH >= abs(push):
                continue
            push = math.copysign(_SMALL_PUSH, push)
        hidden = row(work, 2 * index + 1)
        put(gradient, POLICY_SCORE, add_scaled(row(gradient, POLICY_SCORE), push, hidden))
        slope = gate(add_scaled(zeros(), push, row(policy, POLICY_SCORE)), hidden)
        slope = undense(slope, policy, gradient, POLICY_HIDDEN, work, 2 * index)
        unembed(slope, gradient, POLICY_MOVE, move_planes(terms, position, moves[index]))
        situation = add(situation, slope)
    unembed(situation, gradient, 0, situation_planes(terms, position))
    return entropy


@inner
def correct_critic(
    critic: Matrix,
    gradient: Matrix,
    terms: Terms,
    position: Position,
    work: Matrix,
    errors: Floats,
) -> None:
    """Move what the critic foretold for each seat towards that plus its error."""
    hidden, joint, table = row(work, HIDDEN_LAYER), zeros(), zeros()
    for step in range(terms.seats):
        error, at = errors[(position.turn + step) % terms.seats], CRITIC_STAKES + step
        put(gradient, at, add_scaled(row(gradient, at), error, hidden))
        joint = add_scaled(joint, error, row(critic, at))
    joint = undense(gate(joint, hidden), critic, gradient, CRITIC_HIDDEN, work, JOINT_LAYER)
    for step in range(terms.seats):
        slope = undense(joint, critic, gradient, CRITIC_JOINT + step * (WIDTH + 1), work, step)
        planes = seat_planes(terms, position, (position.turn + step) % terms.seats)
        unembed(slope, gradient, CRITIC_SEAT, planes)
        table = add(table, slope)
    unembed(table, gradient, 0, table_planes(terms, position))
