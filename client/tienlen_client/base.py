"""All that the sync and the async client share: everything but sending and waiting."""

import copy
import json
import random
import uuid
from typing import Any, Generic, Self, TypeVar

import httpx
from httpx_sse import ServerSentEvent

from tienlen_client.calls import Call, Event
from tienlen_client.operations import Operations
from tienlen_client.problems import ApiError

LONGEST_WAIT = 60
"""In seconds. A refusal that asks for a longer wait is raised."""

_HTTP_OPTIONS: dict[str, Any] = {
    # A long poll lasts up to 30 seconds, and a stream sends something every 15.
    "timeout": httpx.Timeout(45, connect=10),
    # Each open stream has a connection.
    "limits": httpx.Limits(max_connections=None),
}
_CUT_OFF = (httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError)

Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)


class BaseClient(Operations, Generic[Http]):
    _http_class: type[Http]

    def __init__(
        self,
        url: str,
        token: str = "",
        *,
        language: str = "en",
        attempts: int = 8,
        http: Http | None = None,
    ) -> None:
        """`language` is that of refusals. A stream tries again for ever, whatever `attempts` is."""
        self._http: Http = http or self._http_class(**_HTTP_OPTIONS)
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


class Retries:
    """Decides whether a request that has failed is sent again, and when."""

    def __init__(self, request: dict[str, Any], most_attempts: float) -> None:
        self._most_attempts, self._attempt = most_attempts, 1
        # Only a POST takes a key. A second DELETE of a seat could remove whoever has it by then.
        has_key, is_oauth = "Idempotency-Key" in request.get("headers", ()), "data" in request
        self._is_safe_to_repeat = request["method"] == "GET" or has_key or is_oauth

    def note_progress(self) -> None:
        """An attempt that has brought an event or a record does not count."""
        self._attempt = 0

    def pause_or_raise(self, failure: httpx.HTTPError) -> float:
        """The seconds until the next attempt. Raises the failure if there must be none."""
        response = failure.response if isinstance(failure, httpx.HTTPStatusError) else None
        asked = response.headers.get("Retry-After", "") if response else ""
        pause = float(asked) if asked.isdecimal() else backoff(self._attempt)
        can_wait = self._attempt < self._most_attempts and pause <= LONGEST_WAIT
        if not (can_wait and self._may_retry(failure)):
            raise (ApiError.of(response) if response else failure) from None
        self._attempt += 1
        return pause

    def _may_retry(self, failure: httpx.HTTPError) -> bool:
        if isinstance(failure, httpx.HTTPStatusError):
            status = failure.response.status_code
            nothing_was_done, outcome_is_unknown = status in (429, 503), status in (502, 504)
        else:
            nothing_was_done = isinstance(failure, httpx.ConnectError | httpx.ConnectTimeout)
            outcome_is_unknown = isinstance(failure, _CUT_OFF)
        return nothing_was_done or (outcome_is_unknown and self._is_safe_to_repeat)


def backoff(attempt: int) -> float:
    return min(0.5 * 2.0 ** min(attempt, 10), 15) * random.uniform(0.5, 1)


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
