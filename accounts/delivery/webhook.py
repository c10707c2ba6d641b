"""One attempt to post a notice, as the Standard Webhooks specification says."""

import asyncio
import json
import ssl
from datetime import UTC, datetime
from functools import cache

import httpx
import standardwebhooks

from accounts.delivery import guard
from accounts.models import Notice, Webhook
from tienlen_service.plumbing.clock import rfc3339

CONNECT_SECONDS = 2
TOTAL_SECONDS = 5


class NoAnswer(Exception):
    """Its message is shown to the webhook's owner."""


def post(webhook: Webhook, notice: Notice) -> int:
    """The receiver's status. Its body is never read, and a redirect is not followed."""
    id, now = str(notice.id), datetime.now(UTC)
    about = {"game": None, notice.kind.subject: str(getattr(notice, notice.kind.subject))}
    body = json.dumps(
        {"id": id, "type": notice.type, **about, **notice.details, "at": rfc3339(notice.at)}
    )
    headers = {
        "content-type": "application/json",
        "user-agent": "tienlen-webhooks",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(id, now, body),
    }
    try:
        url = guard.check_url(webhook.url)
        sending = _post(url, guard.addresses_for(url), headers, body)
        # httpx's own timeouts are for each read, so a receiver could drip bytes for ever.
        return asyncio.run(asyncio.wait_for(sending, TOTAL_SECONDS))
    except guard.Refused as refused:
        raise NoAnswer(str(refused)) from None
    except (TimeoutError, httpx.TimeoutException):
        raise NoAnswer(f"No answer within {TOTAL_SECONDS} seconds.") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise NoAnswer(f"The connection failed ({type(error).__name__}).") from None


async def _post(url: httpx.URL, addresses: list[str], headers: dict[str, str], body: str) -> int:
    timeout = httpx.Timeout(TOTAL_SECONDS, connect=CONNECT_SECONDS)
    # A proxy from the environment would resolve the name again, past the guard.
    async with httpx.AsyncClient(verify=_tls(), timeout=timeout, trust_env=False) as client:
        for address in addresses:
            try:
                async with client.stream(
                    "POST",
                    url.copy_with(host=address),
                    content=body,
                    headers=headers | {"host": url.netloc.decode()},
                    extensions={"sni_hostname": url.raw_host.decode()},
                ) as response:
                    return response.status_code
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
    raise NoAnswer("The connection was refused, timed out, or had no valid certificate.")


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
