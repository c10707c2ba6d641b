"""What a caller is told when Django is stuck."""

import asyncio
import json
import threading
from types import SimpleNamespace
from uuid import uuid4

from django.http import HttpResponse

from tienlen_service.front import dispatch

MOVE = {
    "method": "POST",
    "path": f"/api/v1/games/{uuid4()}/moves",
    "headers": [(b"host", b"localhost")],
    "query_string": b"",
    "http_version": "1.1",
    "scheme": "http",
}


def send_moves(count, *, stuck_for):
    """The codes that they get, and how many reached Django."""
    freed, reached = threading.Event(), []

    def get_response(request):
        reached.append(request)
        freed.wait()
        return HttpResponse(b'{"code": "made"}', status=201)

    async def scenario():
        front = dispatch.Dispatcher(SimpleNamespace(get_response=get_response))
        asyncio.get_running_loop().call_later(stuck_for, freed.set)
        moves = [front.call(front.request(MOVE), b"", alone=True) for _ in range(count)]
        return await asyncio.gather(*moves)

    answers = asyncio.run(scenario())
    freed.set()
    return [json.loads(answer.body)["code"] for answer in answers], len(reached)


def test_a_queued_move_is_refused_undone_and_one_that_has_begun_is_waited_for(monkeypatch):
    monkeypatch.setattr(dispatch, "QUEUE_SECONDS", 0.5)
    assert send_moves(3, stuck_for=1) == (["made", "made", "unavailable"], 2)


def test_a_move_that_does_not_end_has_an_unknown_outcome(monkeypatch):
    monkeypatch.setattr(dispatch, "QUEUE_SECONDS", 0.5)
    monkeypatch.setattr(dispatch, "DJANGO_SECONDS", 0.1)
    assert send_moves(1, stuck_for=60) == (["outcome_unknown"], 1)
