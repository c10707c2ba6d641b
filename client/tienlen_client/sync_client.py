"""The client for ordinary code."""

import time
from collections.abc import Iterator
from typing import Any, Self

import httpx
from httpx_sse import EventSource

from tienlen_client import base, sign_in
from tienlen_client.calls import Call, Event
from tienlen_client.problems import ApiError
from tienlen_client.sign_in import DeviceGrant


class Client(base.BaseClient):
    def __init__(
        self,
        url: str,
        token: str = "",
        *,
        language: str = "en",
        attempts: int = 8,
        http: httpx.Client | None = None,
    ) -> None:
        """`language` is that of refusals. A stream tries again for ever, whatever `attempts` is."""
        super().__init__(url, token, language, attempts)
        self._http = http or httpx.Client(**base.HTTP_OPTIONS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._http.close()

    def start_sign_in(self, client_id: str, scope: str = "play") -> DeviceGrant:
        metadata = self._send({"method": "GET", "url": self.url + sign_in.METADATA})
        start = sign_in.endpoint(metadata, "device_authorization_endpoint", self.url)
        answer = self._send(sign_in.form_request(start, {"client_id": client_id, "scope": scope}))
        return DeviceGrant.of(
            answer, client_id, sign_in.endpoint(metadata, "token_endpoint", self.url)
        )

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
        attempt = 0
        while True:
            attempt += 1
            try:
                return base.answer_of(self._http.request(**request).raise_for_status())
            except httpx.HTTPError as failure:
                pause = base.pause_after(failure, attempt, may_repeat=base.may_repeat(request))
                if pause is None or attempt >= self.attempts:
                    raise base.error_of(failure) from None
            time.sleep(pause)

    def _fetch(self, call: Call) -> Any:
        return self._send(self._request(call))

    def _pages(self, call: Call | None) -> Iterator[Any]:
        while call:
            page = self._fetch(call)
            yield from page["results"]
            call = base.next_page(call, page)

    def _stream(self, call: Call) -> Iterator[Event]:
        request, attempt = self._request(call), 0
        while True:
            try:
                with self._http.stream(**request) as response:
                    if response.status_code == 204:
                        return
                    if not response.is_success:
                        response.read()
                    for sent in EventSource(response.raise_for_status()).iter_sse():
                        if sent.data:
                            attempt = 0
                            yield base.event_of(sent, request)
                # Every connection brings a `game`, so with no pause one that is cut would spin.
                pause: float | None = base.backoff(min(attempt, 1))
            except httpx.HTTPError as failure:
                if (pause := base.pause_after(failure, attempt)) is None:
                    raise base.error_of(failure) from None
            attempt += 1
            time.sleep(pause or 0)

    def _records(self, call: Call) -> Iterator[Any]:
        request, attempt = self._request(call), 0
        while True:
            attempt += 1
            try:
                with self._http.stream(**request) as response:
                    if not response.is_success:
                        response.read()
                    reader = base.RecordReader(request)
                    for chunk in response.raise_for_status().iter_bytes():
                        for record in reader.feed(chunk):
                            attempt = 0
                            yield record
                    reader.end()
                return
            except httpx.HTTPError as failure:
                pause = base.pause_after(failure, attempt)
                if pause is None or attempt >= self.attempts:
                    raise base.error_of(failure) from None
            time.sleep(pause)
