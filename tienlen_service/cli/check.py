"""`tienlen check`: what works and what does not, in plain words. Needs `django.setup()`."""

import argparse
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage, get_connection
from django.db import DatabaseError, connection
from django.utils.timesince import timesince
from redis import Redis, RedisError

from games.backups.models import Backup
from games.services import outages
from tienlen_service.cli import startup
from tienlen_service.plumbing import clock, workers

_LONGEST_BETWEEN_BACKUPS = timedelta(days=2)

OK, OFF, FAILED = "ok", "off", "FAILED"


class Finding(NamedTuple):
    state: str
    subject: str
    detail: str


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tienlen check",
        description="Say what works, and exit 1 if anything has failed. Give it the settings of "
        "the running service. `tienlen check --deploy` runs Django's own checks instead.",
    )
    parser.add_argument("--data", metavar="DIR", help="the data folder (default: ./tienlen-data)")
    parser.add_argument("--mail", metavar="ADDRESS", help="send a test mail to this address")
    options = parser.parse_args(arguments)
    states = set()
    for state, subject, detail in _findings(options.mail):
        print(f"{state:<7}{subject}: {' '.join(detail.split())}", flush=True)
        states.add(state)
    return int(FAILED in states)


def _findings(mail_to: str | None) -> Iterator[Finding]:
    yield (database := _database())
    yield (redis := _redis())
    if database.state == OK:
        if redis.state != FAILED:
            yield from _queues()
        yield _sweep()
        yield _backup()
    yield _mail(mail_to)


def _database() -> Finding:
    try:
        startup.check_database()
    except (ImproperlyConfigured, DatabaseError) as error:
        return Finding(FAILED, "Database", str(error))
    where = f"{connection.display_name}, {connection.settings_dict['NAME']}"
    return Finding(OK, "Database", f"{where}. It is up to date, and the keys are its own.")


def _redis() -> Finding:
    if not settings.REDIS_URL:
        return Finding(OFF, "Redis", "REDIS_URL is not set. One machine does not need it.")
    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2) as db:
            # A full or read-only Redis would still answer a ping.
            db.set("check", 1, ex=1)
    except RedisError as error:
        return Finding(FAILED, "Redis", f"{error} Bots, timeouts and notices wait for it.")
    return Finding(OK, "Redis", "It answers, and takes writes.")


def _queues() -> Iterator[Finding]:
    for queue in workers.QUEUES:
        if workers.is_announced(queue):
            yield Finding(OK, f"Queue {queue}", "A worker serves it.")
        else:
            yield Finding(FAILED, f"Queue {queue}", f"It has {workers.explain_unserved(queue)}")


def _sweep() -> Finding:
    beat = outages.last_beat()
    if beat and clock.now() - beat < outages.LONGEST_SILENCE:
        return Finding(OK, "Sweep", "It runs.")
    advice = "It does not run, so nobody is timed out. Run `tienlen serve` or `tienlen beat`."
    return Finding(FAILED, "Sweep", advice)


def _backup() -> Finding:
    made, now = Backup.last_at(), clock.now()
    if made is None:
        return Finding(FAILED, "Backup", "None is on record. Run `tienlen backup FILE`.")
    age = f"The last was made {timesince(made, now)} ago."
    if now - made > _LONGEST_BETWEEN_BACKUPS:
        return Finding(FAILED, "Backup", f"{age} Make one every day.")
    return Finding(OK, "Backup", age)


def _mail(address: str | None) -> Finding:
    if "smtp" not in settings.EMAIL_BACKEND.lower():
        advice = "EMAIL_URL names no mail server, so no mail leaves this machine."
        return Finding(FAILED if address else OFF, "Mail", advice)
    sender, server = settings.DEFAULT_FROM_EMAIL, settings.EMAIL_HOST
    mail = EmailMessage("Tiến Lên: test", "`tienlen check` sent this.\n", to=[address or sender])
    try:
        with get_connection() as smtp:
            if not address:
                return Finding(OK, "Mail", f"{server} lets us in. --mail ADDRESS sends a test.")
            smtp.send_messages([mail])
    except (OSError, ValueError) as error:
        return Finding(FAILED, "Mail", f"Sending through {server} fails: {error}")
    return Finding(OK, "Mail", f"{server} took a test mail from {sender} to {address}.")
