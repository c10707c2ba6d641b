import pytest

pytest_plugins = ["tests.database", "tests.in_process", "tests.live.fixtures"]

MARKED_BY_FIXTURES = {
    "slow": {"start_service"},
    "database": {"django_db_setup", "service", "start_service"},
}


# Before `-m` selects.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for marker, fixtures in MARKED_BY_FIXTURES.items():
            if fixtures.intersection(item.fixturenames):
                item.add_marker(marker)
