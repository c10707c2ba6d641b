import os
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.backups.services import database, upgrading
from games.log.services import appending, fingerprints, keys, rotation
from tienlen_service import data_folder

_SECRET_KEY_COST = (
    "Without the old SECRET_KEY every session ends, and a guest who has only a browser loses the "
    "account."
)
_SIGNING_KEY_COST = (
    "Without the old signing key nothing endorses the new one, so whoever checks records or the "
    "log with --key must get it from you."
)


class Command(BaseCommand):
    help = (
        "With the service stopped, take up the keys now in SECRET_KEY and TIENLEN_SIGNING_KEY, or "
        "replace a generated key. Put old keys that you had set in TIENLEN_OLD_SECRET_KEY and "
        "TIENLEN_OLD_SIGNING_KEY."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--lost",
            action="store_true",
            help="go on without the old keys: sessions end, and nothing endorses the new key",
        )

    def handle(self, lost: bool, **options: Any) -> None:
        secret, signing = fingerprints.secret_key(), settings.TIENLEN_SIGNING_KEY
        given = [os.environ.get(f"TIENLEN_OLD_{n}_KEY", "").strip() for n in ("SECRET", "SIGNING")]
        at_hand = [key for key in (*given, secret, signing, *data_folder.stored_keys()) if key]
        old_secret = _first(at_hand, fingerprints.is_secret_key)
        old_signing = _first(at_hand, fingerprints.is_signing_key)
        needed = {_SECRET_KEY_COST: old_secret, _SIGNING_KEY_COST: old_signing}
        costs = [cost for cost, old_key in needed.items() if not old_key]
        if costs and not lost:
            raise CommandError(
                f"Nothing was changed. {' '.join(costs)} Put the old keys in "
                "TIENLEN_OLD_SECRET_KEY and TIENLEN_OLD_SIGNING_KEY, or accept that with --lost."
            )
        is_changed = bool(fingerprints.missing_keys())
        # Given no new key, replace the generated one. A key that the operator set is theirs.
        generates = not secret or not (is_changed or os.environ.get("SECRET_KEY", "").strip())
        if not (is_changed or generates):
            self.stdout.write("The database already has these keys. Set new ones first.")
            return
        try:
            database.check_unused()
            # An upgrade may be waiting for this, as it takes no key that does not fit.
            if not database.is_up_to_date():
                upgrading.back_up_and_migrate()
            for cost in costs:
                self.stdout.write(cost)
            if generates:
                settings.SECRET_KEY = data_folder.new_key()
            rotation.rotate(old_secret_key=old_secret, old_signing_key=old_signing, store=generates)
        except (database.Refused, OSError) as error:
            raise CommandError(f"Nothing was changed. {error}") from None
        except appending.Unsound as error:
            raise CommandError(f"Nothing was changed. The log is unsound: {error.why}.") from None
        if old_secret and old_secret != settings.SECRET_KEY:
            self.stdout.write("Sessions were kept.")
        if key := keys.newest():
            self.stdout.write(f"The log's key is {key}")
        self.stdout.write("The database has its new keys. Take a new backup.")


def _first(secrets: list[str], fits: Callable[[str], bool | None]) -> str | None:
    """Where the database shows no sign of a key, any will do."""
    return next((secret for secret in secrets if fits(secret) is not False), None)
