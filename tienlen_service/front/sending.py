"""Helpers that send an `Answer` as ASGI messages."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from tienlen_service.front.bridge import Answer

Receive: TypeAlias = Callable[[], Awaitable[Any]]
Send: TypeAlias = Callable[[Any], Awaitable[None]]


async def send_answer(answer: Answer, send: Send) -> None:
    headers = [header for header in answer.headers if header[0].lower() != b"content-length"]
    if answer.status not in (204, 304):
        headers.append((b"Content-Length", b"%d" % len(answer.body)))
    await send_head(answer._replace(headers=headers), send)
    await send({"type": "http.response.body", "body": answer.body})


async def send_head(answer: Answer, send: Send) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})


async def send_chunk(chunk: bytes, send: Send) -> None:
    await send({"type": "http.response.body", "body": chunk, "more_body": True})
