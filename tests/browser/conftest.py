"""Chromium, and people who visit the running service in it."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import DESKTOP, PATIENCE_MS, Visitor
from tests.harness.chromium import running_chromium


# Not for the whole session: Django refuses queries while Playwright's event loop runs.
@pytest.fixture(scope="package")
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def new_visitor(chromium):
    """Each has a browser profile of its own, and must meet no fault in the page."""
    visitors = []

    def arrive(service, viewport=DESKTOP, locale="en-GB", motion="reduce", **more):
        context = chromium.new_context(
            base_url=service.url, viewport=viewport, locale=locale, reduced_motion=motion, **more
        )
        visitors.append(Visitor(context, service.url))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(new_visitor, service):
    return new_visitor(service)
