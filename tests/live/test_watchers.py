"""Many watchers of every kind follow one game, whose changes are worked out once for all."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.harness.clients import play_together, seat_players
from tests.helpers import at

CARD = re.compile(r'"((?:10|[2-9JQKA])[SCDH])"')


def until_the_end(events):
    views = []
    for event in events:
        views += [event.data] if event.name == "game" else []
        if views and views[-1]["status"] == "finished":
            return views
    raise AssertionError("the stream ended before the game")


def test_each_watcher_sees_its_own_hand_and_no_other(service):
    players = [service.guest() for _ in range(4)]
    game = seat_players(players)
    hands = [set(player.look(game)["you"]["hand"]) for player in players]
    readers = [service.anonymous().use(p.post("/tokens", scope="read")["token"]) for p in players]
    stream = at(game, "/stream")
    watchers = [
        *((seat, who[seat], stream) for seat in range(4) for who in (players, readers)),
        *((seat, players[seat], "/me/stream") for seat in range(4)),
        *((seat, players[seat], f"{stream}?after_message=0") for seat in range(4)),
        *((None, new(), stream) for _ in range(12) for new in (service.guest, service.anonymous)),
    ]
    with ThreadPoolExecutor(len(watchers)) as pool, ExitStack() as stack:
        streams = [stack.enter_context(client.stream(path)) for _, client, path in watchers]
        seen = pool.map(until_the_end, streams)
        play_together(players, game)
        seen = list(seen)

    moves = players[0].all(at(game, "/moves"))
    for (seat, _, _), views in zip(watchers, seen, strict=True):
        assert len(views) > len(moves) / 4
        for view in views[:-1]:
            played = {card for move in moves[: view["move_count"]] for card in move["cards"]}
            own = set() if seat is None else hands[seat] - played
            # The card that must open the game is named to all.
            named = set(CARD.findall(json.dumps(view | {"must_include": None})))
            assert named - played == own
            assert (view["you"] or {}).get("seat") == seat


def test_a_stream_s_views_are_those_that_a_call_gives(service):
    players = [service.guest(), service.guest()]
    game, watchers = seat_players(players), [*players, service.anonymous()]
    with ExitStack() as stack:
        streams = [stack.enter_context(each.stream(at(game, "/stream"))) for each in watchers]
        while True:
            for watcher, events in zip(watchers, streams, strict=True):
                view = next(event.data for event in events if event.name == "game")
                assert view | {"now": None} == watcher.look(game) | {"now": None}
            if view["status"] == "finished":
                break
            play_together(players, game, moves=1)


def test_coming_back_with_the_last_event_s_id_stops_a_browser(service):
    players = [service.guest(), service.guest()]
    game = seat_players(players)
    with players[0].stream(at(game, "/stream")) as events:
        players[1].move(game, action="resign")
        *_, last = events

    def again(id):
        return players[0].http.get(at(game, "/stream"), headers={"Last-Event-ID": str(id)})

    assert (again(last.id).status_code, again(last.id).content) == (204, b"")
    assert '"finished"' in again(last.id - 1).text


def test_a_proxy_that_speaks_http_1_0_gets_events_with_no_chunk_marks(service):
    players = [service.guest(), service.guest()]
    game = seat_players(players)
    with socket.create_connection(("127.0.0.1", players[0].http.base_url.port), 60) as proxy:
        ask = f"GET /api/v1{at(game, '/stream')} HTTP/1.0\r\nHost: localhost\r\n\r\n"
        proxy.sendall(ask.encode())
        proxy.recv(1, socket.MSG_PEEK)
        last = play_together(players, game)
        with proxy.makefile("rb") as answer:
            body = answer.read().partition(b"\r\n\r\n")[2]
    assert b"\r" not in body
    assert body.count(b"event: move") == last["move_count"]
