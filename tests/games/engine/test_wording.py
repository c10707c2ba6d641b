import random

from games.engine.state import Move
from tests.games.engine.positions import move, position, random_game, refusal


def test_a_refusal_is_put_into_another_language_whole():
    detail = refusal(position("3S 2S 2H | 9S 9H", "0 2S 2H"), move("1 9S 9H")).detail
    vi = "Đôi 9 (9S 9H) không chặn được đôi heo (2S 2H): heo là lá lớn nhất, hơn cả xì."
    assert (detail.to("vi"), detail.to("en")) == (vi, detail)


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
    for en in details:
        vi = en.to("vi")
        assert en != vi
        assert all(text[0] == text[0].upper() and text.endswith(".") for text in (en, vi))
