"""A varied crowd of opponents, for the networks to practise against and the search to expect.

A style is a weight for each of a few plain facts about a move. Styles come in schools of similar
ones, as a game shows too few moves to tell more than the school. The networks know the schools
by number: retrain after any change here.
"""

import numpy as np

from games.bots.compiled.jit import Floats, inner
from games.bots.compiled.networks import softmax
from games.bots.model.position import PASS, SCHOOLS, STYLES_A_SCHOOL, Numbers, Position
from games.bots.model.split import burden, risk
from games.bots.model.terms import Terms, width_and_length
from games.engine.cards import TWOS, CardSet, lowest

SCHOOL_SHARES = np.array([0.2, 0.1, *[0.7 / (SCHOOLS - 2)] * (SCHOOLS - 2)])
"""How often each school is met. The first plays as the policy does, and the second is `_PLAIN`."""
SHARE_ALIKE = 0.6
"""The share of tables at which all the opponents are of one school."""

# A column for each of `_facts`. The first two rows are for leading and for answering. The last two
# are added in as a rival's hand, or the seat's own, gets short.
_LEADING, _ANSWERING, _THREATENED, _NEARLY_OUT = range(4)
_PLAIN = (
    (0.0, -0.3, 0.0, 3.0, 0.0, 30.0, 0.0, 0.0, 0.0),
    (9.0, -0.8, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
)
"""Answers with its lowest play, and leads the longest play that holds its lowest card."""
_CAREFUL = (
    (0.0, -0.5, -0.2, 2.5, -1.0, 2.0, -0.1, -2.5, 0.5),
    (6.5, -0.6, -0.15, 0.5, -1.8, 0.0, -0.1, -2.5, 0.5),
    (3.0, 0.1, 0.0, 0.2, 0.4, 0.0, -0.3, 0.6, 0.0),
    (4.5, 0.15, 0.1, 0.0, -0.2, 0.0, 0.1, 0.5, 0.0),
)
"""Keeps its sets and its high cards until it needs them."""
_SPREAD = (
    (0.0, 0.5, 0.15, 1.2, 0.8, 2.0, 0.3, 2.0, 0.6),
    (4.0, 0.4, 0.25, 0.5, 1.0, 0.5, 0.3, 3.0, 0.6),
    (4.0, 0.6, 0.15, 0.6, 0.5, 0.5, 0.4, 1.5, 0.0),
    (3.0, 0.3, 0.15, 0.3, 0.3, 0.5, 0.3, 1.5, 0.0),
)


def _draw_styles() -> Floats:
    """Each school is a random variation on `_CAREFUL`. The first twelve shade into `_PLAIN`."""
    rng = np.random.RandomState(1)  # Unlike a Generator's, its numbers stay the same in any numpy.
    spread, styles = np.array(_SPREAD), [np.zeros((STYLES_A_SCHOOL, *np.shape(_PLAIN)))]
    for plainness in np.linspace(1, -4, SCHOOLS - 1).clip(0):
        school = rng.normal(_CAREFUL, rng.uniform(0.4, 1.1) * spread)
        members = rng.normal(school, 0.4 * spread, styles[0].shape)
        sharpness = 10 if plainness == 1 else np.exp(rng.uniform(-0.3, 2))
        styles.append(sharpness * (plainness * np.array(_PLAIN) + (1 - plainness) * members))
    return np.concatenate(styles)


_STYLES = _draw_styles().astype(np.float32)


@inner
def weigh_in_style(
    terms: Terms, position: Position, moves: Numbers, count: int, chances: Floats
) -> None:
    """The chance that the seat on turn, which has a style, makes each move."""
    hand, style = position.hands[position.turn], _STYLES[position.styles[position.turn]]
    fewest = 52
    for seat in range(terms.seats):
        if seat != position.turn and position.in_play >> seat & 1:
            fewest = min(fewest, position.cards_left[seat])
    usual = _ANSWERING if position.table else _LEADING
    threat, nearness = max(0, 6 - fewest) / 5, max(0, 8 - hand.bit_count()) / 5
    for index in range(count):
        chances[index] = 1000 * (moves[index] == hand)
        if moves[index] != PASS:
            for at, fact in enumerate(_facts(terms, position, moves[index], fewest)):
                urgency = threat * style[_THREATENED, at] + nearness * style[_NEARLY_OUT, at]
                chances[index] += fact * (style[usual, at] + urgency)
    softmax(chances, count)


@inner
def _facts(terms: Terms, position: Position, play: CardSet, fewest: int) -> tuple[float, ...]:
    """All but the first are near 0 for a middling play."""
    hand, (width, length) = position.hands[position.turn], width_and_length(play)
    height = play.bit_length() / 4 - 6.5
    return (
        1.0,  # It is not a pass.
        height,
        max(height, 0) ** 2 / 2,
        play.bit_count() - 1.0,
        burden(terms, hand ^ play) - burden(terms, hand) + 2.0,
        1.0 * (play & lowest(hand) != 0),
        risk(terms, play, width, length, position.unplayed ^ hand) - 5.0,
        1.0 * (play & TWOS != 0),
        height * (play.bit_count() == fewest),  # A rival could go out on it.
    )
