from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from tests.games.test_talk import write
from tests.harness.clients import seat_players
from tests.helpers import at

CLOCK = {"turn_seconds": 600}


def messages_in(events):
    return (event for event in events if event.name == "message")


def test_a_stream_misses_no_message_and_resumes(service):
    players = [service.guest() for _ in range(3)]
    game = seat_players(players, clock=CLOCK)
    write(players[1], game, "Before")
    with players[0].stream(at(game, "/stream?after_message=0")) as events:
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(lambda n: write(players[n % 3], game, str(n)), range(30)))
        heard = list(islice(messages_in(events), 31))
    said = players[0].all(at(game, "/messages"))
    assert [(event.id, event.data) for event in heard] == [(None, message) for message in said]

    with players[0].stream(at(game, f"/stream?after_message={said[-2]['id']}")) as events:
        assert next(messages_in(events)).data == said[-1]


def test_only_a_seated_stream_that_asks_gets_messages_and_none_from_the_blocked(service):
    me, pest, friend = players = [service.guest() for _ in range(3)]
    game = seat_players(players, clock=CLOCK)
    asking = at(game, "/stream?after_message=0")
    with (
        me.stream(asking) as mine,
        me.stream(at(game, "/stream")) as not_asking,
        service.guest().stream(asking) as watching,
        service.anonymous().stream(asking) as anonymous,
    ):
        me.ok("PUT", f"/me/blocks/{pest.username}")
        write(pest, game, "Boo")
        write(friend, game, "Hi")
        pest.move(game, action="resign")
        friend.move(game, action="resign")
        streams = mine, not_asking, watching, anonymous
        heard = [[event.data["text"] for event in messages_in(events)] for events in streams]
    assert heard == [["Hi"], [], [], []]


def test_a_stream_follows_who_sits_at_an_open_table(service):
    host, guest = service.guest(), service.guest()
    game = host.post("/games", players=3)
    write(host, game, "Welcome")
    with guest.stream(at(game, "/stream?after_message=0")) as events:
        next(events)
        guest.post(at(game, "/join"))
        assert next(messages_in(events)).data["text"] == "Welcome"
        guest.post(at(game, "/leave"))
        write(host, game, "Gone at last")
        host.post(at(game, "/leave"))
        assert list(messages_in(events)) == []


def test_after_the_game_a_long_poll_brings_the_next_message(service):
    me, other = players = [service.guest(), service.guest()]
    game = seat_players(players, clock=CLOCK)
    me.move(game, action="resign")
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(me.get, at(game, "/messages?wait=30"))
        assert me.get(at(game, "/messages?wait=1"))["results"] == []
        message = write(other, game, "Good game")
        assert waiting.result()["results"] == [message]
