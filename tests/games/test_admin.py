import pytest

from accounts.ledger.models import Transfer
from accounts.models import Player
from accounts.moderation.models import Act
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
    assert shown[0].count(game["head"]) == 2  # The game's, and its one move's.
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
        form = {"action": action, "_selected_action": lan.id, "reason": "Asked"}
        operator.post("/admin/accounts/player/", form)

    act("suspend")
    assert refused(lan.call("GET", "/me")) == (403, "forbidden")
    assert anonymous.call("POST", "/tokens", {"username": "lan", "password": PASSWORD}).is_error
    act("reinstate")
    assert lan.get("/me")["id"] == lan.id


def test_the_list_s_actions_ask_why_and_spare_the_operator(operator, lan):
    everyone = list(Player.objects.values_list("id", flat=True))
    for reason, active in ((" ", 2), ("Abuse", 1)):
        action = {"action": "suspend", "_selected_action": everyone, "reason": reason}
        operator.post("/admin/accounts/player/", action)
        assert Player.objects.filter(is_active=True).count() == active
    assert Act.objects.values_list("operator", "reason").get() == ("operator", "Abuse")


def test_each_act_has_a_page_that_asks_why(operator, lan):
    def act(name, player=lan.id, **form):
        return operator.post(f"/admin/accounts/player/{player}/act/{name}/", form, follow=True).text

    assert "one line of 1 to 200" in act("erase")
    assert "only 1,000" in act("adjust", reason="Fault", amount=-1001)
    assert "now has 1,005 free" in act("adjust", reason="Fault", amount=5)
    assert "is now called Hằng" in act("rename", reason="Rude", username="Hằng")
    assert "yourself" in act("erase", Player.objects.get(is_staff=True).id, reason="Oops")
    assert "Hằng is erased" in act("erase", reason="Asked")
    logged = Act.objects.filter(operator="operator").order_by("id").values_list("kind", "reason")
    assert list(logged) == [("adjust", "Fault"), ("rename", "Rude"), ("erase", "Asked")]
    row = f"/admin/moderation/act/{Act.objects.latest('id').id}"
    assert operator.post(f"{row}/delete/", {"post": "yes"}).status_code == 403


def test_a_player_cannot_act(lan, minh, client):
    report = lan.post("/reports", player="minh", reason="Rude")
    client.force_login(Player.objects.get(id=lan.id))
    for page in (
        f"accounts/player/{minh.id}/act/suspend",
        f"moderation/report/{report['id']}/close",
    ):
        assert client.post(f"/admin/{page}/", {"reason": "x"}).url.startswith("/admin/login/")
    assert not Act.objects.exists()


def test_players_stay_out_and_guesses_are_limited(lan, client, settings):
    client.post("/admin/login/", {"username": "lan", "password": PASSWORD})
    assert client.get("/admin/").status_code == 302
    settings.TIENLEN_THROTTLE = True
    pages = [client.post("/admin/login/", {"username": "lan", "password": "x"}) for _ in range(11)]
    assert ["Too many" in page.text for page in pages] == [False] * 10 + [True]
