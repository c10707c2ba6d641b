import pytest

from accounts.models import Player, Transfer
from games.models import Game
from tests.games.test_secrecy import CARD
from tests.harness.clients import PASSWORD, play_together, seat_players
from tests.helpers import refused


@pytest.fixture
def operator(new_client, client):
    Player.objects.create_superuser("operator", PASSWORD)
    client.post("/admin/login/", {"username": "Operator", "password": PASSWORD})
    return client


def test_an_operator_finds_a_game_and_sees_no_live_hand_or_seed(operator, lan, minh):
    game = play_together([lan, minh], seat_players([lan, minh], stake=5), moves=1)
    row = Game.objects.get()
    pages = [
        f"/admin/games/game/{row.id}/change/",
        "/admin/games/game/?q=MINH",
        f"/admin/accounts/transfer/?q={row.id}",
        f"/admin/accounts/transfer/{Transfer.objects.latest('id').id}/change/",
    ]
    shown = [operator.get(page).text for page in pages]
    assert all(game["id"] in page for page in shown)
    assert lan.id in operator.get("/admin/accounts/player/?q=LA").text
    everything = "".join(shown) + operator.get(f"/admin/accounts/player/{lan.id}/change/").text

    assert set(CARD.findall(everything)) == set(game["table"]["cards"])
    player = Player.objects.get(id=lan.id)
    for secret in (row.server_seed, player.next_seed, player.password, *row.snapshot["hands"]):
        assert str(secret) not in everything
    for guess in ("games/game/?server_seed__startswith=a", "accounts/player/?next_seed__gt=a"):
        assert operator.get(f"/admin/{guess}").status_code == 400


def test_history_is_read_only(operator, lan):
    game, transfer = lan.post("/games", stake=5), Transfer.objects.latest("id")
    for row in (
        f"games/game/{game['id']}",
        f"accounts/transfer/{transfer.id}",
        f"accounts/player/{lan.id}",
    ):
        for deed in ("change", "delete"):
            assert operator.post(f"/admin/{row}/{deed}/", {"post": "yes"}).status_code == 403


def test_suspending_an_account_and_reinstating_it(operator, lan, anonymous):
    def act(action):
        operator.post("/admin/accounts/player/", {"action": action, "_selected_action": lan.id})

    act("suspend")
    assert refused(lan.call("GET", "/me")) == (403, "forbidden")
    assert anonymous.call("POST", "/tokens", {"username": "lan", "password": PASSWORD}).is_error
    act("reinstate")
    assert lan.get("/me")["id"] == lan.id


def test_players_stay_out_and_guesses_are_limited(lan, client, settings):
    client.post("/admin/login/", {"username": "lan", "password": PASSWORD})
    assert client.get("/admin/").status_code == 302
    settings.TIENLEN_THROTTLE = True
    pages = [client.post("/admin/login/", {"username": "lan", "password": "x"}) for _ in range(11)]
    assert ["Too many" in page.text for page in pages] == [False] * 10 + [True]
