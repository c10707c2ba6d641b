"""`tienlen watch-log`: checks from outside that a service's log only ever grows."""

import argparse
import hashlib
import json
import re
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import httpx

from games.engine.flaws import Flaw
from games.engine.verify import verify
from games.proof import endorsements
from games.proof.notes import Key, Malformed, Note
from games.proof.reports import printable, read_key
from games.proof.seals import Seal, check_seal
from games.proof.watching import Breach, Watch
from tienlen_service.plumbing import strict_json

SOUND, BREACHED, NOT_READ = 0, 1, 2
_LARGEST_FILE = 1 << 20
_TRIES = 5
_LONGEST_PAUSE = 60


class NotRead(Exception):
    """Nothing is known about the log, for this reason."""


class Site:
    def __init__(self, client: httpx.Client, url: str) -> None:
        self._client, self._url = client, url

    def keys(self, trusted: list[Key] | None) -> list[Key]:
        """The trusted ones and their successors, or else all that the service lists."""
        try:
            listing = json.loads(self._get("api/v1/keys"))
            listed = [Key.read(key["key"]) for key in listing["keys"]]
            return endorsements.follow(trusted, listing.get("endorsements")) if trusted else listed
        except (ValueError, TypeError, KeyError, RecursionError):
            raise NotRead(f"{self._url}/api/v1/keys is not a list of keys.") from None

    def log_file(self, path: str) -> bytes:
        return self._get(f"log/{path}")

    def _get(self, path: str) -> bytes:
        url = f"{self._url}/{path}"
        for tries_left in reversed(range(_TRIES)):
            with self._client.stream("GET", url) as answer:
                if answer.status_code == 200:
                    return _body(answer)
            pause = answer.headers.get("Retry-After", "")
            # The first run on a long log meets the limit on calls.
            if not (answer.status_code == 429 and pause.isdecimal() and tries_left):
                break
            time.sleep(min(int(pause), _LONGEST_PAUSE))
        raise NotRead(f"{url} answered {answer.status_code}.")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tienlen watch-log",
        description="Read what is new in a service's log, and check that the rest is unchanged.",
        epilog="Exits with 0 if the log is sound, 1 if it was rewritten, shrank or has a game "
        "twice, and 2 if it cannot be read.",
    )
    add = parser.add_argument
    add("url", metavar="URL", type=_site_url, help="the service, like https://tienlen.example.org")
    add("--state", metavar="FILE", type=Path, required=True, help="what earlier runs have seen")
    add(
        "--key",
        type=read_key,
        action="append",
        help="accept only this key and its successors; may be repeated",
    )
    add(
        "--record",
        metavar="FILE",
        type=_seal_in,
        action="append",
        help="also check that this record is the one in the log; may be repeated",
    )
    options = parser.parse_args(argv)
    try:
        with httpx.Client(timeout=30, follow_redirects=True) as client:
            return _run(Site(client, options.url), options.state, options.key, options.record or ())
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        why = f"{options.url} cannot be reached: {error}."
    except Malformed as error:
        why = f"{options.url} does not serve a log, as {error}."
    except NotRead as error:
        why = str(error)
    except OSError as error:
        why = f"{options.state}: {error.strerror}."
    print(printable(f"tienlen watch-log: {why}"), file=sys.stderr)
    return NOT_READ


def _run(site: Site, state: Path, trusted: list[Key] | None, seals: Sequence[Seal]) -> int:
    watch = _load(state)
    before, seen = watch.note, watch.edge.size
    note = site.log_file("checkpoint").decode(errors="replace")
    try:
        signed = Note.read(note)
        key = signed.signer(trusted or ()) or signed.signer(site.keys(trusted))
        if key is None:
            raise Breach(
                f"The checkpoint is not signed by {'your' if trusted else 'a listed'} key."
            )
        watch.advance(note, site.log_file)
        for seal in seals:
            if not watch.holds(seal, site.log_file):
                game = seal.entry.split()[0].decode()
                raise Breach(f"The log lacks your record of game {game} as entry {seal.position}.")
    except Breach as breach:
        _keep_evidence(state, str(breach), before, note)
        return BREACHED
    if str(key) not in watch.keys:
        print(printable(f"The log is signed by {'a NEW' if watch.keys else 'the'} key {key}"))
        watch.keys.append(str(key))
    if note != before:
        _write(state, json.dumps(watch.to_json(), indent=0))
    size = watch.edge.size
    print(f"The log is sound. Entries: {size:,}, of which {size - seen:,} are new.")
    for seal in seals:
        print(f"Your record is entry {seal.position}.")
    return SOUND


def _load(state: Path) -> Watch:
    try:
        return Watch.from_json(json.loads(state.read_bytes()))
    except FileNotFoundError:
        return Watch()
    except (ValueError, RecursionError):
        raise NotRead(f"{state} is damaged, or was not written by this command.") from None


def _keep_evidence(state: Path, breach: str, before: str, now: str) -> None:
    """The state stays as it was. Other evidence gets another name, so none is overwritten."""
    mark = hashlib.sha256(f"{before}{now}".encode()).hexdigest()[:8]
    print(printable(breach))
    for when, note in (("before", before), ("now", now)):
        if note:
            file = state.with_name(f"{state.name}.{mark}.{when}")
            print(f"\nThe checkpoint {when}, kept in {file}:")
            print("\n".join(map(printable, note.splitlines())))
            _write(file, note)


def _write(file: Path, text: str) -> None:
    """Atomically, so that a crash leaves no half-written file."""
    draft = file.with_name(f"{file.name}.draft")
    draft.write_bytes(text.encode())
    draft.replace(file)


def _body(answer: httpx.Response) -> bytes:
    body = bytearray()
    for chunk in answer.iter_bytes():
        body += chunk
        if len(body) > _LARGEST_FILE:
            raise NotRead(f"{answer.url} is far larger than any file of a log.")
    return bytes(body)


def _site_url(text: str) -> str:
    if not re.match("https?://[^/]", text.strip(), re.IGNORECASE):
        raise argparse.ArgumentTypeError("it must start with https:// or http://")
    return re.sub("(?<!/)/(log(/checkpoint)?|api/v1)$", "", text.strip().rstrip("/"))


def _seal_in(name: str) -> Seal:
    try:
        with Path(name).open("rb") as file:
            record = strict_json.loads(file.read(_LARGEST_FILE))
        verify(record)
        if seal := check_seal(record):
            return seal
        why = "it has no seal"
    except OSError as error:
        why = str(error.strerror)
    except (strict_json.NotJson, Flaw) as error:
        why = f"it is not a valid record: {error}"
    raise argparse.ArgumentTypeError(printable(f"{name}: {why}"))
