"""An SMTP server on loopback, and reading what mails say."""

import re
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.harness.processes import free_port


class Mailbox(list):
    """`answers` replaces the server's 250 to a command: MAIL, RCPT or DATA."""

    def __init__(self):
        self.port, self.answers, self.attempts = free_port(), {}, 0

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.attempts += 1
        envelope.mail_from = address
        return self.answers.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answers.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" not in self.answers:
            self.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answers.get("DATA", "250 OK")


@contextmanager
def smtp_server(**options):
    mailbox = Mailbox()
    server = Controller(mailbox, "127.0.0.1", mailbox.port, ready_timeout=60, **options)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()


def token_in(mail, page):
    return re.search(rf"/{page}\?token=(\S+)", mail.body)[1]
