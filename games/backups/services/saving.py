"""Taking backups, and keeping the latest few."""

import tempfile
from contextlib import suppress
from pathlib import Path

from django.db import DatabaseError

from games.backups.models import Backup
from games.backups.services import archive
from games.log.services import fingerprints
from tienlen_service import data_folder
from tienlen_service.plumbing import clock

_DATED = "tienlen-????????T??????Z.backup"


def dated_name() -> str:
    return f"tienlen-{clock.now():%Y%m%dT%H%M%SZ}.backup"


def in_data_folder(name: str) -> Path:
    """Where a backup goes that the service takes by itself."""
    data_folder.create()
    (folder := data_folder.location() / "backups").mkdir(exist_ok=True)
    return folder / name


def back_up(target: Path) -> None:
    """The file has its name only once it is whole, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}-") as folder:
        (draft := Path(folder) / "draft").touch(mode=0o600)
        archive.write(draft, generated_key())
        draft.replace(target)


def generated_key() -> str:
    """The data folder's key, or "" if there is none or the database has moved on to another."""
    key = data_folder.stored_key()
    return "" if fingerprints.is_secret_key(key) is False else key


def record_backup() -> None:
    # A backup of a read-only, full or earlier release's database is a backup all the same.
    with suppress(DatabaseError):
        Backup.objects.create()


def delete_old(latest: Path, *, keep: int) -> None:
    """Deletes only files that `dated_name` named, and never `latest`, whatever the clock said."""
    others = sorted(set(latest.parent.glob(_DATED)) - {latest}, reverse=True)
    for file in others[keep - 1 :]:
        file.unlink()
