"""The client for ordinary code."""

import math
import time
from collections.abc import Iterator
from typing import Any, Self

import httpx
from httpx_sse import EventSource

from tienlen_client import base, sign_in
from tienlen_client.calls import Call, Event
from tienlen_client.problems import ApiError
from tienlen_client.sign_in import DeviceGrant


class Client(base.BaseClient[httpx.Client]):
    _http_class = httpx.Client

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._http.close()

    def start_sign_in(self, client_id: str, scope: str = "play") -> DeviceGrant:
        metadata = self._send({"method": "GET", "url": self.url + sign_in.METADATA})
        device_url, token_url = sign_in.endpoints(metadata, self.url)
        answer = self._send(sign_in.form_request(device_url, client_id=client_id, scope=scope))
        return DeviceGrant.of(answer, client_id, token_url)

    def finish_sign_in(self, grant: DeviceGrant) -> str:
        """Waits for the token. Raises `access_denied` or `expired_token` if there will be none."""
        while True:
            time.sleep(grant.interval)
            try:
                return str(self._send(grant.poll)["access_token"])
            except ApiError as error:
                if not grant.is_pending(error):
                    raise

    def _send(self, request: dict[str, Any]) -> Any:
        retries = base.Retries(request, self.attempts)
        while True:
            try:
                return base.answer_of(self._http.request(**request).raise_for_status())
            except httpx.HTTPError as failure:
                time.sleep(retries.pause_or_raise(failure))

    def _fetch(self, call: Call) -> Any:
        return self._send(self._request(call))

    def _pages(self, call: Call | None) -> Iterator[Any]:
        while call:
            page = self._fetch(call)
            yield from page["results"]
            call = base.next_page(call, page)

    def _stream(self, call: Call) -> Iterator[Event]:
        request = self._request(call)
        retries = base.Retries(request, math.inf)
        while True:
            try:
                with self._http.stream(**request) as response:
                    if response.status_code == 204:
                        return
                    if not response.is_success:
                        response.read()
                    for sent in EventSource(response.raise_for_status()).iter_sse():
                        if sent.data:
                            retries.note_progress()
                            yield base.event_of(sent, request)
                # Without a pause, a proxy that ends each stream at once would make this spin.
                time.sleep(base.backoff(0))
            except httpx.HTTPError as failure:
                time.sleep(retries.pause_or_raise(failure))

    def _records(self, call: Call) -> Iterator[Any]:
        request = self._request(call)
        retries = base.Retries(request, self.attempts)
        while True:
            try:
                with self._http.stream(**request) as response:
                    if not response.is_success:
                        response.read()
                    reader = base.RecordReader(request)
                    for chunk in response.raise_for_status().iter_bytes():
                        for record in reader.feed(chunk):
                            retries.note_progress()
                            yield record
                    reader.end()
                return
            except httpx.HTTPError as failure:
                time.sleep(retries.pause_or_raise(failure))
