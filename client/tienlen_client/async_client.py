"""The client for asyncio. It has the same methods as `Client`."""

import asyncio
import math
from collections.abc import AsyncIterator
from typing import Any, Self

import httpx
from httpx_sse import EventSource

from tienlen_client import base, sign_in
from tienlen_client.calls import Call, Event
from tienlen_client.problems import ApiError
from tienlen_client.sign_in import DeviceGrant


class AsyncClient(base.BaseClient[httpx.AsyncClient]):
    _http_class = httpx.AsyncClient

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._http.aclose()

    async def start_sign_in(self, client_id: str, scope: str = "play") -> DeviceGrant:
        metadata = await self._send({"method": "GET", "url": self.url + sign_in.METADATA})
        device_url, token_url = sign_in.endpoints(metadata, self.url)
        answer = await self._send(
            sign_in.form_request(device_url, client_id=client_id, scope=scope)
        )
        return DeviceGrant.of(answer, client_id, token_url)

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
        retries = base.Retries(request, self.attempts)
        while True:
            try:
                response = await self._http.request(**request)
                return base.answer_of(response.raise_for_status())
            except httpx.HTTPError as failure:
                await asyncio.sleep(retries.pause_or_raise(failure))

    async def _fetch(self, call: Call) -> Any:
        return await self._send(self._request(call))

    async def _pages(self, call: Call | None) -> AsyncIterator[Any]:
        while call:
            page = await self._fetch(call)
            for item in page["results"]:
                yield item
            call = base.next_page(call, page)

    async def _stream(self, call: Call) -> AsyncIterator[Event]:
        request = self._request(call)
        retries = base.Retries(request, math.inf)
        while True:
            try:
                async with self._http.stream(**request) as response:
                    if response.status_code == 204:
                        return
                    if not response.is_success:
                        await response.aread()
                    async for sent in EventSource(response.raise_for_status()).aiter_sse():
                        if sent.data:
                            retries.note_progress()
                            yield base.event_of(sent, request)
                # Without a pause, a proxy that ends each stream at once would make this spin.
                await asyncio.sleep(base.backoff(0))
            except httpx.HTTPError as failure:
                await asyncio.sleep(retries.pause_or_raise(failure))

    async def _records(self, call: Call) -> AsyncIterator[Any]:
        request = self._request(call)
        retries = base.Retries(request, self.attempts)
        while True:
            try:
                async with self._http.stream(**request) as response:
                    if not response.is_success:
                        await response.aread()
                    reader = base.RecordReader(request)
                    async for chunk in response.raise_for_status().aiter_bytes():
                        for record in reader.feed(chunk):
                            retries.note_progress()
                            yield record
                    reader.end()
                return
            except httpx.HTTPError as failure:
                await asyncio.sleep(retries.pause_or_raise(failure))
