from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.clients import play_together, seat_players
from tests.harness.processes import eventually
from tests.helpers import at, bad_fields, refused


@pytest.fixture
def players(service):
    return [service.guest(), service.guest()]


def test_a_stream_cut_at_every_move_delivers_each_once_and_in_order(service, players):
    game, received = seat_players(players), []
    watcher = service.anonymous()
    while game["status"] == "active":
        resume = {"Last-Event-ID": str(len(received))}
        # Every other move is made while the stream is cut.
        if len(received) % 2:
            game = play_together(players, game, moves=1)
        with watcher.stream(at(game, "/stream?after_move=0"), **resume) as events:
            if not len(received) % 2:
                assert next(events).name == "game"
                game = play_together(players, game, moves=1)
            move, view = next(events), next(events)
        assert (move.name, move.id, view.name) == ("move", move.data["number"], "game")
        assert (view.data["head"], view.data["you"]) == (move.data["hash"], None)
        received.append(move.data)

    assert received == watcher.all(at(game, "/moves"))
    for after in range(len(received) + 1):
        with watcher.stream(at(game, f"/stream?after_move={after}")) as events:
            *moves, last = events
        assert ([m.data for m in moves], last.data["status"]) == (received[after:], "finished")


def test_an_open_stream_follows_quick_bots_to_the_end(service):
    me = service.guest()
    game = me.post("/games", bots=["easy"] * 3)

    def watch(client):
        with client.stream(at(game, "/stream?after_move=0")) as events:
            return list(events)

    with ThreadPoolExecutor() as pool:
        seen = pool.map(watch, [me, *(service.anonymous() for _ in range(3))])
        count = me.play_out(game)["move_count"]
        mine, *theirs = seen

    for events in (mine, *theirs):
        assert [event.id for event in events if event.name == "move"] == [*range(1, count + 1)]
        assert events[-1].data["status"] == "finished"
    assert mine[-1].data["you"]["seat"] == 0
    assert not [event for events in theirs for event in events if event.data.get("you")]


def test_a_stream_starts_from_now_and_ends_when_the_game_is_cancelled(players):
    playing = play_together(players, seat_players(players), moves=2)
    with players[0].stream(at(playing, "/stream")) as events:
        assert next(events).name == "game"
    waiting = seat_players(players, players=3)
    with players[1].stream(at(waiting, "/stream")) as events:
        assert next(events).data["status"] == "open"
        players[0].post(at(waiting, "/leave"))
        assert [event.data["status"] for event in events] == ["cancelled"]
    answer = players[0].http.get(at(playing, "/stream"), headers={"Last-Event-ID": "x"})
    assert bad_fields(answer) == ["after_move"]


def test_my_stream_serves_all_my_games(players):
    me, friend = players
    old = me.post("/games")
    with me.stream("/me/stream") as events:

        def news():
            game = next(events).data
            return game["id"], game["status"]

        assert news() == (old["id"], "open")
        new = friend.post("/games", players=2, private=True, invite=[me.username])
        assert news() == (new["id"], "open")
        me.post(at(new, "/join"))
        assert news() == (new["id"], "active")
        friend.move(new, action="resign")
        assert news() == (new["id"], "finished")
        friend.post(at(old, "/join"))
        assert news() == (old["id"], "open")
        # Six pairs are so common among 17 cards that one of these ends as it is dealt.
        options = {"instant_wins": ["six_pairs"]}
        status = None
        while status != "finished":
            game = me.post("/games", players=3, bots=["easy"] * 2, options=options)
            status = game["status"]
        assert (game["id"], "finished") in iter(news, None)


def test_revoking_a_token_ends_its_streams(service, players):
    token = players[0].post("/tokens", scope="read")
    game, client = seat_players(players), service.anonymous().use(token["token"])
    with client.stream("/me/stream") as mine, client.stream(at(game, "/stream")) as this:
        assert next(mine).name == next(this).name == "game"
        players[0].ok("DELETE", f"/tokens/{token['id']}")
        assert list(mine) == list(this) == []


def test_an_account_has_twenty_streams(service):
    me = service.guest()

    def connect():
        return me.http.send(me.http.build_request("GET", "/me/stream"), stream=True)

    streams = [connect() for _ in range(20)]
    assert {stream.status_code for stream in streams} == {200}
    assert refused(me.call("GET", "/me/stream")) == (429, "throttled")
    streams.pop().close()
    eventually(lambda: connect().status_code == 200)
    me.http.close()


def test_a_long_poll_answers_with_the_change_or_when_its_time_is_up(players):
    game = seat_players(players)
    poll = at(game, f"?after_version={game['version']}&wait=")
    assert players[0].get(f"{poll}0.2")["version"] == game["version"]
    with ThreadPoolExecutor(12) as pool:
        # More waiters than the server has threads, and the move still gets through.
        waiting = [pool.submit(players[0].get, f"{poll}30") for _ in range(12)]
        play_together(players, game, moves=1)
        assert {each.result()["move_count"] for each in waiting} == {1}
    for query in ("wait=31", "wait=nan", "wait=-1"):
        assert bad_fields(players[0].call("GET", at(game, f"?after_version=1&{query}"))) == ["wait"]


@pytest.mark.parametrize("ending", ["signing out", "another account"])
def test_a_stream_ends_with_its_session_and_never_becomes_a_spectator_s(service, ending):
    page = service.anonymous()
    page.http.get(f"{service.url}/admin/login/")
    page.http.headers["X-CSRFToken"] = page.http.cookies["csrftoken"]
    page.post("/accounts", guest=True, session=True)
    page.http.headers["X-CSRFToken"] = page.http.cookies["csrftoken"]
    with page.stream(at(page.post("/games"), "/stream")) as events:
        assert next(events).data["you"]["seat"] == 0
        if ending == "signing out":
            page.ok("DELETE", "/session")
        else:
            page.post("/accounts", guest=True, session=True)
        assert list(events) == []
