"""The running service: on SQLite, or on PostgreSQL and Redis if `DATABASE_URL` is set."""

import os
from contextlib import ExitStack

import pytest

from tests.harness.services import serving


def _serving(**settings):
    return serving(postgresql_url=os.environ.get("DATABASE_URL", ""), **settings)


@pytest.fixture(scope="session")
def service():
    """One `tienlen serve`, shared by tests that neither stop it nor count what it holds."""
    with _serving(TIENLEN_WEBHOOK_ALLOW="127.0.0.1/32") as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def start_service():
    """Starts a `tienlen serve` of the test's own, with the given environment settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(_serving(migrated=True, **settings))
