import pytest

from tests.log.conftest import verify
from tests.tournaments.leagues import League

__all__ = ["verify"]


@pytest.fixture
def organiser(sign_up):
    return sign_up("organiser")


@pytest.fixture
def league(organiser, worker):
    return lambda *entrants, **terms: League(organiser, worker, entrants, **terms)
