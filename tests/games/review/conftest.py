import pytest

from games.review import judging


@pytest.fixture
def judged(monkeypatch):
    """Counts the games judged, and spares each a process of its own."""
    games = []

    def judge(dealt, moves, chosen, findings):
        games.append(moves)
        return judging.judge(dealt, moves, chosen, findings)

    monkeypatch.setattr(judging, "judge_apart", judge)
    return games
