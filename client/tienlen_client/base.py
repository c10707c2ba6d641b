"""All that the sync and the async client share: everything but sending and waiting."""

import copy
import json
import random
import uuid
from typing import Any, Self

import httpx
from httpx_sse import ServerSentEvent

from tienlen_client.calls import Call, Event
from tienlen_client.operations import Operations
from tienlen_client.problems import ApiError

LONGEST_WAIT = 60
"""In seconds. A refusal that asks for a longer wait is raised."""

HTTP_OPTIONS: dict[str, Any] = {
    # A long poll lasts up to 30 seconds, and a stream sends something every 15.
    "timeout": httpx.Timeout(45, connect=10),
    # Each open stream has a connection.
    "limits": httpx.Limits(max_connections=None),
}
_NOTHING_WAS_DONE = (429, 503)
_MAY_HAVE_BEEN_DONE = (502, 504)


class BaseClient(Operations):
    def __init__(self, url: str, token: str, language: str, attempts: int) -> None:
        self.url, self.token, self.attempts = url.rstrip("/"), token, attempts
        self._language, self._key = language, ""

    def with_token(self, token: str) -> Self:
        """A client for another player, which shares this one's connections."""
        other = copy.copy(self)
        other.token = token
        return other

    def with_key(self, key: str) -> Self:
        """For one POST that must happen once even if your program restarts and sends it again."""
        other = copy.copy(self)
        other._key = key
        return other

    def _request(self, call: Call) -> dict[str, Any]:
        """The arguments of httpx's `request`. Every attempt must use the same, for the key."""
        headers = {"Accept-Language": self._language}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if self.token and call.method == "POST":
            headers["Idempotency-Key"] = self._key or str(uuid.uuid4())
        query = {
            name: ",".join(value) if isinstance(value, list) else value
            for name, value in call.query.items()
            if value is not None
        }
        url = f"{self.url}/api/v1{call.path}"
        return dict(method=call.method, url=url, params=query, json=call.body, headers=headers)  # noqa: C408


def backoff(attempt: int) -> float:
    return min(0.5 * 2.0 ** min(attempt, 10), 15) * random.uniform(0.5, 1)


def pause_after(failure: httpx.HTTPError, attempt: int, *, may_repeat: bool = True) -> float | None:
    """The seconds until the next attempt, or None if there must be none.

    Without `may_repeat`, there is one only if the service has surely done nothing.
    """
    if not isinstance(failure, httpx.HTTPStatusError):
        is_passing = isinstance(
            failure, httpx.NetworkError | httpx.TimeoutException | httpx.RemoteProtocolError
        )
        was_sent = not isinstance(failure, httpx.ConnectError | httpx.ConnectTimeout)
        return backoff(attempt) if is_passing and (may_repeat or not was_sent) else None
    status, asked = failure.response.status_code, failure.response.headers.get("Retry-After", "")
    if status not in _NOTHING_WAS_DONE + _MAY_HAVE_BEEN_DONE * may_repeat:
        return None
    pause = float(asked) if asked.isdecimal() else backoff(attempt)
    return pause if pause <= LONGEST_WAIT else None


def may_repeat(request: dict[str, Any]) -> bool:
    """Only a POST takes a key. A second DELETE of a seat could send away whoever has it by then."""
    is_oauth = "data" in request
    return request["method"] == "GET" or "Idempotency-Key" in request["headers"] or is_oauth


def error_of(failure: httpx.HTTPError) -> Exception:
    return ApiError.of(failure.response) if isinstance(failure, httpx.HTTPStatusError) else failure


def answer_of(response: httpx.Response) -> Any:
    media_type = response.headers.get("content-type", "")
    if "json" in media_type or "html" in media_type:
        try:
            return response.json()
        except ValueError:
            raise ApiError.not_the_service(response.status_code) from None
    return response.text if media_type.startswith("text/") else response.content or None


def next_page(call: Call, page: dict[str, Any]) -> Call | None:
    """Only the link's query is used, so the token goes to no other address."""
    return call._replace(query=dict(httpx.URL(page["next"]).params)) if page["next"] else None


class RecordReader:
    """Splits a download into records, and notes in the request where it must resume."""

    def __init__(self, request: dict[str, Any]) -> None:
        self._request, self._rest = request, b""

    def feed(self, chunk: bytes) -> list[Any]:
        # Not httpx's lines, which also end at Unicode's separators, as a client seed may hold.
        *lines, self._rest = (self._rest + chunk).split(b"\n")
        records = [json.loads(line) for line in lines]
        if records:
            self._request["params"]["after"] = records[-1]["header"]["game"]
        return records

    def end(self) -> None:
        """A proxy may end a cut download as if it were whole."""
        if self._rest:
            raise httpx.RemoteProtocolError("The download ended in the middle of a record.")


def event_of(sent: ServerSentEvent, request: dict[str, Any]) -> Event:
    """Also notes in the request where the stream must resume."""
    event = Event(sent.event, sent.json())
    if sent.id:
        request["headers"]["Last-Event-ID"] = sent.id
    elif event.name == "game" and not request["url"].endswith("/me/stream"):
        request["headers"]["Last-Event-ID"] = str(event.data["move_count"])
    if event.name == "message":
        request["params"]["after_message"] = event.data["id"]
    return event
