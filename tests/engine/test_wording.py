import random

import pytest

from games.engine.options import BadOption
from games.engine.refusals import Refusal
from games.engine.state import Move
from games.engine.verify import Flaw
from tests.engine.positions import move, position, random_game, refusal


def test_a_refusal_is_put_into_another_language_whole():
    en, vi = refusal(position("3S 2S 2H | 9S 9H", "0 2S 2H"), move("1 9S 9H")).detail
    assert vi == "Đôi 9 (9S 9H) không chặn được đôi heo (2S 2H): lá cao nhất phải lớn hơn."
    assert (en.to("vi"), en.to("en")) == (vi, en)


def test_every_refusal_is_a_sentence_in_both_languages():
    rng = random.Random(5)
    refusals = [
        refusal(state, Move(rng.randrange(2), action, (rng.randrange(52),), 0))
        for _ in range(20)
        for state in random_game(rng)
        for action in ("play", "pass", "peek", "resign")
    ]
    details = {refused.detail for refused in refusals if refused}
    assert len(details) > 50
    for en, vi in details:
        assert en != vi
        assert all(text[0] == text[0].upper() and text.endswith(".") for text in (en, vi))


@pytest.mark.parametrize(
    ("error", "detail"),
    [
        (Refusal("must_lead", "no {x}.", "không."), ("No {x}.", "Không.")),
        (Flaw("hash", "No.", "Không.", 3), ("Move 3: No.", "Nước 3: Không.")),
        (BadOption("peeks", "no.", "không."), ("peeks: no.", "peeks: không.")),
    ],
)
def test_an_error_takes_a_caller_s_own_wordings(error, detail):
    assert (error.detail, str(error)) == (detail, detail[0])
