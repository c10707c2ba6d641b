"""The client for asyncio. It has the same methods as `Client`."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, Self

import httpx
from httpx_sse import EventSource

from tienlen_client import base, sign_in
from tienlen_client.calls import Call, Event
from tienlen_client.problems import ApiError
from tienlen_client.sign_in import DeviceGrant


class AsyncClient(base.BaseClient):
    def __init__(
        self,
        url: str,
        token: str = "",
        *,
        language: str = "en",
        attempts: int = 8,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        """`language` is that of refusals. A stream tries again for ever, whatever `attempts` is."""
        super().__init__(url, token, language, attempts)
        self._http = http or httpx.AsyncClient(**base.HTTP_OPTIONS)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._http.aclose()

    async def start_sign_in(self, client_id: str, scope: str = "play") -> DeviceGrant:
        metadata = await self._send({"method": "GET", "url": self.url + sign_in.METADATA})
        start = sign_in.endpoint(metadata, "device_authorization_endpoint", self.url)
        answer = await self._send(
            sign_in.form_request(start, {"client_id": client_id, "scope": scope})
        )
        return DeviceGrant.of(
            answer, client_id, sign_in.endpoint(metadata, "token_endpoint", self.url)
        )

    async def finish_sign_in(self, grant: DeviceGrant) -> str:
        """Waits for the token. Raises `access_denied` or `expired_token` if there will be none."""
        while True:
            await asyncio.sleep(grant.interval)
            try:
                return str((await self._send(grant.poll))["access_token"])
            except ApiError as error:
                if not grant.is_pending(error):
                    raise

    async def _send(self, request: dict[str, Any]) -> Any:
        attempt = 0
        while True:
            attempt += 1
            try:
                response = await self._http.request(**request)
                return base.answer_of(response.raise_for_status())
            except httpx.HTTPError as failure:
                pause = base.pause_after(failure, attempt, may_repeat=base.may_repeat(request))
                if pause is None or attempt >= self.attempts:
                    raise base.error_of(failure) from None
            await asyncio.sleep(pause)

    async def _fetch(self, call: Call) -> Any:
        return await self._send(self._request(call))

    async def _pages(self, call: Call | None) -> AsyncIterator[Any]:
        while call:
            page = await self._fetch(call)
            for item in page["results"]:
                yield item
            call = base.next_page(call, page)

    async def _stream(self, call: Call) -> AsyncIterator[Event]:
        request, attempt = self._request(call), 0
        while True:
            try:
                async with self._http.stream(**request) as response:
                    if response.status_code == 204:
                        return
                    if not response.is_success:
                        await response.aread()
                    async for sent in EventSource(response.raise_for_status()).aiter_sse():
                        if sent.data:
                            attempt = 0
                            yield base.event_of(sent, request)
                # Every connection brings a `game`, so with no pause one that is cut would spin.
                pause: float | None = base.backoff(min(attempt, 1))
            except httpx.HTTPError as failure:
                if (pause := base.pause_after(failure, attempt)) is None:
                    raise base.error_of(failure) from None
            attempt += 1
            await asyncio.sleep(pause or 0)

    async def _records(self, call: Call) -> AsyncIterator[Any]:
        request, attempt = self._request(call), 0
        while True:
            attempt += 1
            try:
                async with self._http.stream(**request) as response:
                    if not response.is_success:
                        await response.aread()
                    reader = base.RecordReader(request)
                    async for chunk in response.raise_for_status().aiter_bytes():
                        for record in reader.feed(chunk):
                            attempt = 0
                            yield record
                    reader.end()
                return
            except httpx.HTTPError as failure:
                pause = base.pause_after(failure, attempt)
                if pause is None or attempt >= self.attempts:
                    raise base.error_of(failure) from None
            await asyncio.sleep(pause)
