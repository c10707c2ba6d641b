import pytest

from tests.accounts.oauth.flows import App, browser_of


@pytest.fixture
def app(hoa, anonymous):
    """One that hoa has registered."""
    return App(hoa, anonymous)


@pytest.fixture
def browser(lan, new_client):
    """Signed in as lan."""
    return browser_of(new_client(), "lan")


@pytest.fixture
def let_in(app, browser, new_client):
    """A client with a token that lan has given the app."""
    return lambda scope="play", **consent: new_client().use(app.token(browser, scope, **consent))
