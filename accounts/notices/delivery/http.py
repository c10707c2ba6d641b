"""One POST to an address that a player gave, through the guard and within a time limit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cache

import httpx
from django.utils.http import parse_http_date_safe

from accounts.notices.delivery import guard, tls
from accounts.notices.delivery.carrier import Outcome
from accounts.notices.delivery.slots import POSTS
from tienlen_service.plumbing import clock

TOTAL_SECONDS = 20
CONNECT_SECONDS = 5
"""For each of a name's addresses but the last, which has all the time that is left."""
LONGEST_RETRY_AFTER = 86400

# A look-up cannot be interrupted, so one that hangs outlives its attempt. Threads start on demand.
_resolvers = ThreadPoolExecutor(2 * POSTS.total, "resolver")
_tls = cache(tls.client_context)


async def post(url: str, headers: dict[str, str], body: bytes) -> Outcome:
    """The answer's body is never read, and a redirect is not followed."""
    try:
        # httpx's own timeouts are for each read, so a receiver could drip bytes for ever.
        async with asyncio.timeout(TOTAL_SECONDS):
            return await _post(guard.check_url(url), headers, body)
    except guard.Refused as refused:
        return Outcome(str(refused))
    except TimeoutError:
        return Outcome(f"No answer within {TOTAL_SECONDS} seconds.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        return Outcome(f"The connection failed ({type(error).__name__}).")


async def _post(url: httpx.URL, headers: dict[str, str], body: bytes) -> Outcome:
    addresses = await asyncio.wrap_future(_resolvers.submit(guard.addresses_for, url))
    # A proxy from the environment would resolve the name again, past the guard.
    async with httpx.AsyncClient(verify=_tls(), trust_env=False) as client:
        for address in addresses:
            connect = None if address == addresses[-1] else CONNECT_SECONDS
            try:
                async with client.stream(
                    "POST",
                    url.copy_with(host=address),
                    content=body,
                    timeout=httpx.Timeout(None, connect=connect),
                    headers=headers | {"host": url.netloc.decode()},
                    extensions={"sni_hostname": url.raw_host.decode()},
                ) as response:
                    return _outcome_of(response)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
    return Outcome("The connection was refused, timed out, or had no valid certificate.")


def _outcome_of(response: httpx.Response) -> Outcome:
    status = response.status_code
    if response.is_success:
        return Outcome(status=status)
    wait = _retry_after(response.headers.get("retry-after", ""))
    return Outcome(f"The receiver answered {status}.", status, retry_after=wait)


def _retry_after(header: str) -> timedelta:
    """It is a number of seconds, or a date."""
    if header.isascii() and header.isdigit():
        seconds = float(header)
    else:
        seconds = (parse_http_date_safe(header) or 0) - clock.now().timestamp()
    return timedelta(seconds=round(min(max(seconds, 0), LONGEST_RETRY_AFTER)))
