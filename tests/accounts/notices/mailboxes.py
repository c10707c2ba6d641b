"""An SMTP server on loopback, and reading what mails say."""

import asyncio
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from email import message_from_bytes, policy
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, Envelope, Session
from django.core.mail import EmailMessage

from tests.harness.processes import free_port


class Mailbox(list[Any]):
    """`answers` replaces the server's 250 to a command: MAIL, RCPT or DATA."""

    def __init__(self) -> None:
        self.port, self.attempts = free_port(), 0
        self.answers: dict[str, str] = {}
        self.accepts_after = 0.0
        self.may_accept = threading.Event()
        self.may_accept.set()
        self.raw: list[bytes] = []

    async def handle_MAIL(
        self, _: SMTP, __: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        self.attempts += 1
        envelope.mail_from = address
        return self.answers.get("MAIL", "250 OK")

    async def handle_RCPT(
        self, _: SMTP, __: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        envelope.rcpt_tos.append(address)
        return self.answers.get("RCPT", "250 OK")

    async def handle_DATA(self, _: SMTP, __: Session, envelope: Envelope) -> str:
        self.raw.append(envelope.original_content or b"")
        await asyncio.sleep(self.accepts_after)
        await asyncio.to_thread(self.may_accept.wait, 60)
        if "DATA" not in self.answers:
            self.append(message_from_bytes(self.raw[-1], policy=policy.default))
        return self.answers.get("DATA", "250 OK")


@contextmanager
def smtp_server(**options: Any) -> Iterator[Mailbox]:
    mailbox = Mailbox()
    server = Controller(mailbox, "127.0.0.1", mailbox.port, ready_timeout=60, **options)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()


def token_in(mail: EmailMessage, page: str) -> str:
    return str(re.findall(rf"/{page}\?token=(\S+)", str(mail.body))[0])
