from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from tests.harness.clients import seat_players
from tests.helpers import at


def test_a_long_poll_and_a_stream_are_woken_by_an_event(service):
    me, friend = service.guest(), service.guest()
    game = seat_players([me, friend], options={"instant_wins": []})
    # More than the stream sends at once.
    for number in range(120):
        friend.post(at(game, "/messages"), text=str(number))
    backlog = me.all("/me/events")
    poll = f"/me/events?after={backlog[-1]['id']}&wait="
    assert me.get(f"{poll}1")["results"] == []
    with ThreadPoolExecutor() as pool, me.stream("/me/stream?after_event=0") as stream:
        notices = (event.data for event in stream if event.name == "notice")
        assert list(islice(notices, len(backlog))) == backlog
        waiting = pool.submit(me.get, f"{poll}30")
        said = friend.post(at(game, "/messages"), text="Chào")
        (event,) = waiting.result()["results"]
        assert (event["message"], next(notices)) == (said["id"], event)
        friend.move(game, action="resign")
        assert next(stream).data["status"] == "finished"
        assert next(notices)["type"] == "game_finished"
