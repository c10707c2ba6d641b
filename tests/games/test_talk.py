import json
import unicodedata
from functools import partial
from uuid import UUID

import pytest

from accounts.models import Player
from accounts.moderation.models import Report
from games.log import personal
from games.models import Game
from games.services import sittings
from games.talk import schemas as shown
from games.talk.models import Message, Talk
from games.talk.schemas import said_after
from tests.harness.clients import PASSWORD
from tests.helpers import at, bad_fields, refused, together
from tienlen_service.plumbing.live.hints import Topic

HANDS = "3S 5S | 4S 6S"


def write(player, game, text):
    return player.post(at(game, "/messages"), text=text)


def read(player, game, query=""):
    return [message["text"] for message in player.all(at(game, f"/messages{query}"))]


def test_a_table_talks_before_during_and_after_its_game_and_in_the_rematch(time, lan, minh):
    game = lan.post("/games", players=2)
    first = write(lan, game, "Ai chơi không?")
    minh.post(at(game, "/join"))
    write(minh, game, "Có!")
    lan.move(game, action="resign")
    write(lan, game, "Ván nữa?")
    rematch = lan.post(at(game, "/rematch"))
    write(lan, rematch, "Vào đi!")

    said = ["Ai chơi không?", "Có!", "Ván nữa?", "Vào đi!"]
    assert read(minh, game, "?limit=3") == read(lan, rematch) == said
    assert read(lan, game, f"?after_message={first['id']}") == said[1:]
    assert (first["player"], first["game"]) == ({"id": lan.id, "username": "lan"}, game["id"])
    assert read(lan, lan.post("/games")) == []


def test_a_message_changes_nothing_of_the_game(table, time, lan, minh):
    game = table([lan, minh], HANDS)
    before = Game.objects.values().get()
    time.jump(seconds=10)
    write(lan, game, "Hmm")
    assert Game.objects.values().get() == before
    lan.move(game, action="resign")
    assert "Hmm" not in json.dumps(lan.get(at(game, "/record")))


@pytest.mark.parametrize("private", [False, True])
def test_only_those_who_sit_there_read_or_write(private, lan, minh, hoa, outsider, anonymous):
    game = lan.post("/games", private=private, invite=["minh"])
    hoa.post(at(game, "/join"), invite_code=game["invite_code"])
    hoa.post(at(game, "/leave"))
    write(lan, game, "Secret")
    stranger = (404, "not_found") if private else (403, "not_seated")
    for player, refusal in [
        (minh, (403, "not_seated")),
        (hoa, stranger),
        (outsider, stranger),
        (anonymous, (401, "unauthenticated")),
    ]:
        assert refused(player.call("GET", at(game, "/messages"))) == refusal
        assert refused(player.call("POST", at(game, "/messages"), {"text": "Hi"})) == refusal
    for viewer in (UUID(minh.id), UUID(outsider.id), None):
        assert said_after(sittings.load(game["id"]), viewer, 0) == ([], 0, {})
    assert Message.objects.count() == 1


def test_text_is_the_same_however_it_was_typed(lan):
    game = lan.post("/games")
    longest = "ế" * 500
    assert write(lan, game, unicodedata.normalize("NFD", longest))["text"] == longest
    assert write(lan, game, "  một\r\nhai\rba \n")["text"] == "một\nhai\nba"
    for text in ("<b>&amp;</b>", "👨‍👩‍👧", "=1+1", "{name}"):
        assert write(lan, game, text)["text"] == text


def test_bad_text_is_refused(lan):
    game = lan.post("/games")
    for text in (
        "",
        " \n",
        "\u200b",
        "a" * 501,
        "a" * 9000,
        "a\0",
        "\x1b[2J",
        "\u202eab",
        "\ud800",
        5,
    ):
        assert bad_fields(lan.call("POST", at(game, "/messages"), {"text": text})) == ["text"]
    assert read(lan, game) == []


def test_a_repeated_request_writes_once(lan):
    game = lan.post("/games")
    answers = together(*[partial(lan.call, "POST", at(game, "/messages"), {"text": "Hi"}, "k")] * 3)
    assert [answer.json() for answer in answers] == lan.all(at(game, "/messages")) * 3


def test_first_words_spoken_together_are_all_kept(table, lan, minh, hoa):
    game = table([lan, minh, hoa], f"{HANDS} | 7S")
    together(*(partial(write, player, game, player.username) for player in (lan, minh, hoa)))
    assert (sorted(read(lan, game)), Talk.objects.get().version) == (["hoa", "lan", "minh"], 3)


def test_messages_are_rate_limited_and_moves_are_not(settings, table, lan, minh):
    game = table([lan, minh], HANDS)
    settings.TIENLEN_THROTTLE = True
    answers = [lan.call("POST", at(game, "/messages"), {"text": "!"}) for _ in range(31)]
    assert [answer.status_code for answer in answers] == [201] * 30 + [429]
    assert lan.move(game)["move_count"] == 1


def test_a_long_talk_is_streamed_and_exported_in_batches(monkeypatch, table, lan, minh):
    monkeypatch.setattr(shown, "BATCH", 2)
    monkeypatch.setattr(personal, "_BATCH", 2)
    game = table([lan, minh], HANDS)
    ids = [write(player, game, "Hi")["id"] for player in (lan, lan, lan)]
    topic = Topic.of(Talk, UUID(game["series"]))

    def news(after):
        found = said_after(sittings.load(game["id"]), UUID(minh.id), after)
        return [message.id for message in found.messages], found.seen[topic]

    assert [news(0), news(ids[1])] == [(ids[:2], 2), (ids[2:], 3)]
    lan.move(game, action="resign")
    assert news(0)[0] == ids
    write(minh, game, "Bye")
    exported = dict(personal.files(UUID(lan.id)))["messages.json"]
    assert json.loads(b"".join(exported)) == lan.all(at(game, "/messages"))[:3]


def test_deleting_an_account_erases_its_messages(table, new_client, lan):
    guest = new_client().sign_up(guest=True)
    game = table([lan, guest], HANDS)
    write(lan, game, "Stays")
    write(guest, game, "Goes")
    lan.move(game, action="resign")
    guest.ok("DELETE", "/me", {})
    assert read(lan, game) == list(Message.objects.values_list("text", flat=True)) == ["Stays"]


def test_a_blocked_player_is_not_heard_and_cannot_tell(table, lan, minh, hoa):
    game = table([lan, minh, hoa], f"{HANDS} | 7S")
    write(minh, game, "Before")
    lan.ok("PUT", "/me/blocks/minh")
    write(minh, game, "After")
    write(lan, game, "Mine")
    streamed = said_after(sittings.load(game["id"]), UUID(lan.id), 0).messages
    assert read(lan, game) == [message.text for message in streamed] == ["Mine"]
    assert read(minh, game) == read(hoa, game) == ["Before", "After", "Mine"]
    lan.ok("DELETE", "/me/blocks/minh")
    assert len(read(lan, game)) == 3


def test_a_report_quotes_only_a_message_that_was_said_to_its_reporter(table, lan, minh, outsider):
    game = table([lan, minh], HANDS)
    rude, mine = write(minh, game, "Rude")["id"], write(lan, game, "Mine")["id"]
    lan.ok("PUT", "/me/blocks/minh")

    def report(player, id):
        return player.call("POST", "/reports", {"player": "minh", "message": id, "reason": "Look"})

    for reporter, id in [(outsider, rude), (lan, mine), (lan, mine + 1)]:
        assert bad_fields(report(reporter, id)) == ["message"]
    assert report(lan, rude).json()["game"] == game["id"]
    assert Report.objects.get().quote == "Rude"


@pytest.mark.parametrize("leaver", ["writer", "reader"])
def test_a_message_is_reported_after_either_has_left_the_waiting_room(lan, minh, hoa, leaver):
    game = hoa.post("/games", private=True)
    for player in (lan, minh):
        player.post(at(game, "/join"), invite_code=game["invite_code"])
    rude = write(minh, game, "Rude")["id"]
    (minh if leaver == "writer" else lan).post(at(game, "/leave"))

    lan.post("/reports", player="minh", game=game["id"], message=rude, reason="Look")

    assert Report.objects.get().quote == "Rude"


def test_an_operator_reads_a_table_s_talk_as_text(client, table, lan, minh):
    client.force_login(Player.objects.create_superuser("operator", PASSWORD))
    game = table([lan, minh], HANDS)
    id = write(lan, game, "<script>alert(1)</script>")["id"]
    write(minh, minh.post("/games"), "Elsewhere")
    for page in (f"?q={game['id']}", "?q=LAN", f"{id}/change/"):
        shown = client.get(f"/admin/talk/message/{page}").text
        assert "&lt;script&gt;alert(1)" in shown
        assert "<script>alert" not in shown
        assert "Elsewhere" not in shown
