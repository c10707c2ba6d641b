"""The test database: each test commits for real, and is then rolled back to a new database.

Putting back a copy takes a few milliseconds, where Django's flush takes longer than most tests.
"""

import gc
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from accounts.notices.delivery import couriers
from games.backups.models import Home
from games.backups.services import copies
from tests.harness.migrated import copy_migrated
from tienlen_service.plumbing.db import triggers


@pytest.fixture
def transactional_db(roll_back, django_db_blocker):
    """Replaces the fixture of pytest-django, which makes a database for tests that name it."""
    with django_db_blocker.unblock():
        yield
        roll_back()
        # Or the service would notice the copy, and deal nothing.
        Home.objects.all().delete()
        copies.first_home()
        connection.close()


@pytest.fixture
def db(transactional_db):
    """Replaced too, as fixtures like `admin_client` ask for it."""


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, Django is handed a database that is migrated already."""
    if connection.vendor == "sqlite":
        copy_migrated(connection.settings_dict["TEST"]["NAME"])
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session")
def roll_back(django_db_setup, django_db_blocker):
    """Gives a function that puts the database back as `migrate` left it."""
    with closing(sqlite3.connect(":memory:")) as memory:
        with django_db_blocker.unblock():
            restore = _copy_sqlite(memory) if connection.vendor == "sqlite" else _copy_postgresql()
            connection.close()
        yield restore
    # PostgreSQL drops the database only once the connections of these threads have gone.
    couriers.stop()
    gc.collect()


def _copy_sqlite(copy):
    def restore():
        connection.ensure_connection()
        copy.backup(connection.connection)

    connection.ensure_connection()
    connection.connection.backup(copy)
    return restore


def _copy_postgresql():
    # As a replica, the connection fires no triggers and checks no foreign keys.
    script = ["SET LOCAL session_replication_role = replica"]
    with connection.cursor() as cursor:
        cursor.execute("CREATE SCHEMA copy")
        for table in connection.introspection.table_names():
            cursor.execute(f"CREATE TABLE copy.{table} AS TABLE {table}")
            script.append(f"DELETE FROM {table}")
            if cursor.rowcount:
                script.append(f"INSERT INTO {table} TABLE copy.{table}")

    def restore():
        with connection.cursor() as cursor:
            cursor.execute("; ".join(script))
        triggers.install()

    return restore
