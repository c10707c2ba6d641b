"""The feed of events, as `/me/events` and `/me/stream` give it."""

import threading
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.notices.models import Event
from accounts.notices.services import feed
from games.backups.models import Home
from games.services.pruning import prune
from tests.games.tournaments.leagues import League
from tests.harness.clients import PASSWORD, events_in, seat_players
from tests.helpers import at, bad_fields, refused, together
from tienlen_service.plumbing.db.transactions import writing

EXPIRED = (410, "events_expired")


def events(player, after=0):
    return player.all(f"/me/events?after={after}&limit=3")


def types(player, after=0):
    return [event["type"] for event in events(player, after)]


def cursor(player):
    (last,) = player.get("/me/events?latest=true&limit=1")["results"]
    return last["id"]


def streamed(player, query, **headers):
    return list(events_in(player.http.get(f"/me/stream?{query}", headers=headers).iter_lines()))


def give(player):
    ledger.adjust(player_id=UUID(player.id), amount=1, reason="a gift")


def test_a_game_is_told_from_its_invitation_to_its_end(lan, minh, outsider):
    game = lan.post("/games", players=2, stake=1, invite=["minh"])
    minh.post(at(game, "/join"))
    said = lan.post(at(game, "/messages"), text="Chào")
    lan.move(game, action="resign")

    welcome, *rest = told = events(minh)
    by_lan = {"game": game["id"], "player": {"id": lan.id, "username": "lan"}}
    assert welcome.keys() == {"id", "type", "at"}
    assert [{k: v for k, v in event.items() if k not in ("id", "at")} for event in rest] == [
        {"type": "invited", **by_lan},
        {"type": "game_started", "game": game["id"]},
        {"type": "message", **by_lan, "message": said["id"]},
        {"type": "game_finished", "game": game["id"]},
    ]
    for count, event in enumerate(told, 1):
        assert events(minh, event["id"]) == told[count:]
    assert told[-1]["id"] < 2**53
    assert types(lan) == ["chips", "game_started", "game_finished"]
    assert types(outsider) == ["chips"]


def test_an_invitation_that_is_taken_back_is_told_of(lan, minh):
    game = lan.post("/games", invite=["minh"], bots=["easy"])
    for seat in (1, 3):
        lan.ok("DELETE", at(game, f"/seats/{seat}"))
    assert types(minh) == ["chips", "invited", "invitation_withdrawn"]


def test_a_move_a_reminder_and_a_refusal_write_nothing(time, table, lan, minh):
    game = table([lan, minh], "3S 5S | 4S 6S", stake=1)
    lan.post("/me/webhooks", url="https://hook.invalid/", types=["invited"])
    before = Event.objects.count()
    with CaptureQueriesContext(connection) as queries:
        lan.move(game, action="play", cards="3S")
    assert not [query for query in queries if "notices_" in query["sql"]]
    time.goes_by(seconds=50)
    with pytest.raises(ZeroDivisionError), writing():  # noqa: PT012
        give(lan)
        raise ZeroDivisionError
    assert Event.objects.count() == before


def test_talk_reaches_only_those_who_can_read_it(lan, minh, hoa, outsider):
    game = lan.post("/games", invite=["outsider"])
    for player in (minh, hoa):
        player.post(at(game, "/join"))
    hoa.ok("PUT", "/me/blocks/lan")
    lan.post(at(game, "/messages"), text="Chào")
    heard = ["message" in types(player) for player in (lan, minh, hoa, outsider)]
    assert heard == [False, True, False, False]


def test_a_tournament_tells_of_fees_offers_and_its_cancellation(worker, lan, minh, hoa, outsider):
    called_off = League(outsider, worker, [lan])
    outsider.post(f"{called_off.path}/cancel")
    assert {event["tournament"] for event in events(lan)[1:]} == {called_off.id}
    assert types(lan) == ["chips", "chips", "chips", "tournament_cancelled"]
    cup = League(outsider, worker, [lan, minh, hoa], {"players": 3}, rounds=4)
    cup.start().withdraw(lan).offer(lan, outsider)
    offer = events(outsider)[-1]
    assert (offer["type"], offer["tournament"]) == ("place_offered", cup.id)
    assert types(minh)[:5] == [
        *("chips", "chips", "tournament_started", "round_started", "game_started")
    ]


def test_no_webhook_can_ask_for_what_is_only_in_the_feed(lan):
    hook = {"url": "https://hook.invalid/"}
    assert not {"chips", "message"} & {*lan.post("/me/webhooks", **hook)["types"]}
    assert bad_fields(lan.call("POST", "/me/webhooks", hook | {"types": ["chips"]}))


def test_a_cursor_expires_only_once_it_has_missed_something(time, lan):
    behind = cursor(lan)
    give(lan)
    current = cursor(lan)
    time.jump(days=29)
    prune()
    assert types(lan, behind) == ["chips"]
    time.jump(days=2)
    prune()
    for later in ([], ["chips"]):
        assert refused(lan.call("GET", f"/me/events?after={behind}")) == EXPIRED
        assert refused(lan.call("GET", f"/me/stream?after_event={behind}")) == EXPIRED
        assert types(lan, current) == types(lan) == later
        give(lan)


def test_a_restore_ends_every_cursor_and_keeps_the_events(worker, lan):
    give(lan)
    old = [event["id"] for event in events(lan)]
    Home.objects.all().delete()
    worker.sweep()
    for _ in range(3):
        give(lan)
    # Also those that were given out after the backup was made.
    for id in (*old, old[-1] + 1, old[-1] + 1000):
        assert refused(lan.call("GET", f"/me/events?after={id}")) == EXPIRED
    new = [event["id"] for event in events(lan)]
    assert (len(new), types(lan, new[0])) == (5, ["chips"] * 4)
    assert min(new) > max(old)


def test_a_deleted_account_has_no_events(worker, lan, minh):
    cup = League(minh, worker, [lan, minh], entry_fee=0).start()
    cup.withdraw(lan)
    lan.ok("DELETE", "/me", {"password": PASSWORD})
    give(lan)
    assert {str(id) for id in Event.objects.values_list("feed", flat=True)} == {minh.id}


def test_the_stream_brings_the_games_that_ended_meanwhile(lan, minh):
    finished, cancelled = seat_players([lan, minh]), seat_players([lan, minh], players=3)
    left_at = cursor(minh)
    lan.move(finished, action="resign")
    lan.post(at(cancelled, "/leave"))

    sent = streamed(minh, f"after_event={left_at}")

    assert [(e.name, e.data["status"]) for e in sent[:2]] == [
        ("game", "finished"),
        ("game", "cancelled"),
    ]
    assert sent[2:] == [("notice", event["id"], event) for event in events(minh, left_at)]
    resumed = streamed(minh, "after_event=0", **{"Last-Event-ID": str(sent[2].id)})
    assert [event.data["id"] for event in resumed] == [cancelled["id"], sent[3].id]
    assert streamed(minh, "") == []


def test_the_stream_leaves_out_a_game_that_is_followed_apart_until_it_ends(lan, minh):
    apart, other = seat_players([lan, minh]), seat_players([lan, minh])
    query = f"after_event={cursor(minh)}&except_game={apart['id']}"

    assert [event.data["id"] for event in streamed(minh, query)] == [other["id"]]

    lan.move(apart, action="resign")
    games = {e.data["id"]: e.data["status"] for e in streamed(minh, query) if e.name == "game"}
    assert games == {apart["id"]: "finished", other["id"]: "active"}


def test_bad_cursors_are_named(lan):
    for query in ("after=-1", "after=x", f"after={2**63}", "wait=31", "limit=0"):
        assert bad_fields(lan.call("GET", f"/me/events?{query}")) == [query.partition("=")[0]]
    answer = lan.http.get("/me/stream", headers={"Last-Event-ID": "x"})
    assert bad_fields(answer) == ["after_event"]


def test_games_are_found_by_when_they_finished(time, lan, minh):
    first, second, third, playing = (seat_players([lan, minh]) for _ in range(4))
    ended = []
    for game in (second, third, first):
        time.jump(seconds=1)
        ended.insert(0, lan.move(game, action="resign"))
    assert playing["finished_at"] is None
    assert playing["started_at"] < ended[-1]["finished_at"]
    by_end = [game["id"] for game in lan.all("/games?order=finished&limit=2")]
    assert by_end == [game["id"] for game in ended]
    lately = lan.all(f"/games?finished_since={ended[1]['finished_at']}")
    assert {game["id"] for game in lately} == {first["id"], third["id"]}


def test_a_reader_misses_nothing_while_writers_race(lan, minh):
    """The writers hold no other lock, and name the two players in opposite orders."""
    players, writers, each = list(Player.objects.all()), 4, 25
    done = threading.Semaphore(0)

    def write(number):
        try:
            for count in range(each):
                with writing():
                    for player in players[:: (-1) ** number]:
                        feed.add(player, "message", message=1 + number * each + count)
        finally:
            done.release()

    def read(after):
        seen, running = [], writers
        while True:
            running -= done.acquire(blocking=False)
            found = feed.read(UUID(lan.id), after=after, limit=200)
            seen += [event.message for event in found.events.values()]
            after = found.cursor
            if not running:
                return seen

    start = cursor(lan)
    seen, *_ = together(lambda: read(start), *(lambda n=n: write(n) for n in range(writers)))
    assert sorted(seen) == list(range(1, writers * each + 1))
    assert [event["message"] for event in minh.all("/me/events?limit=200")[1:]] == seen
