"""Both clients' `stream_records`, over a line that cuts the real service's download."""

import asyncio

import httpx
import pytest

from tienlen_client import AsyncClient, Client, base, errors


class CutBody(httpx.SyncByteStream, httpx.AsyncByteStream):
    """The first record and a piece of the next, and then an error or silence."""

    def __init__(self, body, error):
        self.part, self.error = body[: body.index(b"\n") + 20], error

    def __iter__(self):
        yield from (self.part[:30], self.part[30:])
        if self.error:
            raise self.error

    async def __aiter__(self):
        for chunk in self:
            yield chunk


def read(transport, **query):
    with Client("http://localhost", http=httpx.Client(transport=transport), attempts=2) as client:
        return list(client.stream_records(**query))


def read_async(transport, **query):
    async def main():
        http = httpx.AsyncClient(transport=transport)
        async with AsyncClient("http://localhost", http=http, attempts=2) as client:
            return [record async for record in client.stream_records(**query)]

    return asyncio.run(main())


@pytest.mark.parametrize("download", [read, read_async])
def test_a_cut_download_resumes_with_its_filters(download, table, lan, minh, wsgi, monkeypatch):
    monkeypatch.setattr(base, "backoff", lambda attempt: 0)
    # The service answers in the event loop's own thread, as that has the test's database.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    rulesets = ["street", "street", "classic", "street", "street"]
    games = [lan.move(table([lan, minh], "3S | 4S", ruleset=name)) for name in rulesets]
    cuts = [httpx.ReadError("cut"), None, httpx.ReadError("cut")]

    def answer(request):
        request = httpx.Request(request.method, request.url, headers=request.headers)
        whole = httpx.WSGITransport(app=wsgi).handle_request(request)
        whole.read()
        if cuts:
            return httpx.Response(200, stream=CutBody(whole.content, cuts.pop(0)))
        return httpx.Response(whole.status_code, headers=whole.headers, content=whole.content)

    line = httpx.MockTransport(answer)
    wanted = [game["id"] for game in games if game["ruleset"] == "street"]
    records = download(line, ruleset="street")
    assert sorted(record["header"]["game"] for record in records) == sorted(wanted)
    assert (cuts, records) == ([], download(line, ruleset="street"))
    with pytest.raises(errors.Invalid):
        download(line, after=lan.id)
