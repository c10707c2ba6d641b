"""What must hold of a database before a part or a command uses it."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from games.backups.services import database
from games.log.services import fingerprints
from tienlen_service import data_folder
from tienlen_service.plumbing.db.transactions import on_sqlite


def check() -> None:
    """Changes nothing."""
    check_exists()
    check_release()
    fingerprints.check()


def check_exists() -> None:
    if not database.exists():
        name = connection.settings_dict["NAME"]
        raise ImproperlyConfigured(
            f"there is no database at {name}. Name its folder with --data, or create one with "
            "`tienlen serve`."
            if on_sqlite()
            else f"the database {name} is empty. Check DATABASE_URL, or run `tienlen migrate`."
        )


def check_release() -> None:
    check_not_newer()
    if not database.is_up_to_date():
        raise ImproperlyConfigured("the database is not up to date. Run `tienlen migrate` first.")


def check_not_newer() -> None:
    if why := database.why_too_new(database.applied()):
        raise ImproperlyConfigured(f"the database {why}")


def generate_key_if_new() -> None:
    """Never for a database that has one."""
    if not fingerprints.secret_key() and not fingerprints.has_keys():
        settings.SECRET_KEY = data_folder.generate_key()
