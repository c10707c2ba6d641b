import asyncio
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tienlen_service.front import waiting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.live.changes import Topic, Wait


@pytest.mark.parametrize(("days_left", "goes_on"), [(1, True), (-1, False)])
def test_a_stream_ends_in_place_of_a_keepalive_once_its_token_has_expired(
    monkeypatch, days_left, goes_on
):
    monkeypatch.setattr(waiting, "KEEPALIVE_SECONDS", 0.01)
    ends_at = clock.now() + timedelta(days=days_left)
    wait = Wait(seen={Topic("games_game", None): 1}, access_ends_at=ends_at)
    request = SimpleNamespace(wait=wait, connection=None, scope={"http_version": "1.1"})

    async def first_sent():
        sent = asyncio.Queue()
        stream = waiting.Stream(request, sent.put, None, SimpleNamespace(follow=lambda *_: None))
        serving = asyncio.create_task(stream.serve(asyncio.Event().wait))
        message = await sent.get()
        serving.cancel()
        return message

    assert asyncio.run(first_sent()).get("more_body", False) == goes_on
