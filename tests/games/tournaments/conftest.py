import pytest

from tests.games.log.conftest import verify
from tests.games.tournaments.leagues import League

__all__ = ["verify"]


@pytest.fixture
def organiser(sign_up):
    return sign_up("organiser")


@pytest.fixture
def league(organiser, worker):
    return lambda *entrants, **terms: League(organiser, worker, entrants, **terms)
