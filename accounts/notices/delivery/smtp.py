"""Django's SMTP backend, with our certificate authorities and a long wait for acceptance."""

import ssl
from functools import cached_property

from django.core.mail.backends import smtp

from accounts.notices.delivery import tls

ACCEPT_SECONDS = 600
"""RFC 5321, 4.5.3.2.6. A server that is given up on sooner may deliver the mail all the same."""


class Backend(smtp.EmailBackend):
    """`EMAIL_TIMEOUT` limits only connecting, signing in and saying goodbye."""

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return tls.client_context()

    def open(self) -> bool | None:
        opened = super().open()
        self._wait_up_to(ACCEPT_SECONDS)
        return opened

    def close(self) -> None:
        self._wait_up_to(self.timeout)
        super().close()

    def _wait_up_to(self, seconds: float | None) -> None:
        if self.connection and self.connection.sock:
            self.connection.sock.settimeout(seconds)
