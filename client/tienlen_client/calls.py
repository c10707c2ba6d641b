"""Makes one declaration of an operation into a method of both the sync and the async client."""

from __future__ import annotations

import inspect
import re
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from functools import wraps
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    Generic,
    NamedTuple,
    ParamSpec,
    TypeVar,
    overload,
)
from urllib.parse import quote

if TYPE_CHECKING:
    from tienlen_client.async_client import AsyncClient
    from tienlen_client.sync_client import Client

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Call(NamedTuple):
    method: str
    path: str
    query: dict[str, Any]
    body: dict[str, Any] | None = None


class Event(NamedTuple):
    """One event of a stream: a `game`, `move`, `message` or `notice`."""

    name: str
    data: Any


def route(method: str, path: str) -> Callable[[F], F]:
    """Replaces a declaration, which has only a signature, by a function that gives its `Call`."""

    def replace(declaration: F) -> Any:
        signature = inspect.signature(declaration)

        @wraps(declaration)
        def call_of(*args: Any, **kwargs: Any) -> Call:
            given = signature.bind(*args, **kwargs).arguments
            filled = re.sub(r"{(\w+)}", lambda part: _segment(given[part[1]]), path)
            if "body" in signature.parameters:
                return Call(method, filled, {}, kwargs)
            return Call(method, filled, kwargs)

        return call_of

    return replace


def _segment(value: object) -> str:
    # Quoting leaves these as they are, and the URL would then name another route.
    if not str(value).strip("."):
        raise ValueError(f"{value!r} is not an id or a name.")
    return quote(str(value), safe="")


class _Operation(Generic[P, R]):
    def __init__(self, call_of: Callable[Concatenate[Any, P], R]) -> None:
        self._call_of = call_of

    def _bound(self, client: Any, performer: str) -> Any:
        @wraps(self._call_of.__get__(client or self))
        def method(*args: Any, **kwargs: Any) -> Any:
            return getattr(client, performer)(self._call_of(client, *args, **kwargs))

        return method


class Single(_Operation[P, R]):
    """Gives the answer."""

    @overload
    def __get__(self, client: Client, owner: type) -> Callable[P, R]: ...
    @overload
    def __get__(self, client: AsyncClient, owner: type) -> Callable[P, Coroutine[Any, Any, R]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return self._bound(client, "_fetch")


class Paged(_Operation[P, R]):
    """Yields the items of a list, and fetches each page when it is reached."""

    performer = "_pages"

    @overload
    def __get__(self, client: Client, owner: type) -> Callable[P, Iterator[R]]: ...
    @overload
    def __get__(self, client: AsyncClient, owner: type) -> Callable[P, AsyncIterator[R]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return self._bound(client, self.performer)


class Streamed(Paged[P, R]):
    """Yields events until the stream has no more, and resumes it whenever it is cut."""

    performer = "_stream"


class Records(Paged[P, R]):
    """Yields a download's records as they arrive, and resumes it if it is cut."""

    performer = "_records"
