"""The folder for the generated key, and for SQLite and the task queue where those are used."""

import os
import secrets
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

_KEY = "secret-key"


def location() -> Path:
    return Path(os.environ.get("TIENLEN_DATA") or "tienlen-data").expanduser().resolve()


def create() -> None:
    """Only its owner may enter it, as it holds live hands."""
    try:
        location().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot use {location()} as the data folder: {error.strerror}. "
            "Choose another with --data."
        ) from None


def stored_key() -> str:
    """Empty if the service has generated none."""
    return _read_key(location() / _KEY)


def stored_keys() -> list[str]:
    """The present one, and those that it has replaced."""
    return [_read_key(file) for file in sorted(location().glob(f"{_KEY}*"))]


def new_key() -> str:
    return secrets.token_urlsafe(50)


def generate_key() -> str:
    """Of several parts that start at once, all get the key of the first."""
    create()
    with _draft_of(new_key()) as draft, suppress(FileExistsError):
        (location() / _KEY).hardlink_to(draft)
    if not (key := stored_key()):
        raise ImproperlyConfigured(f"{location() / _KEY} is empty. Delete it to get a new key.")
    return key


def store_key(key: str) -> None:
    """A key that was there is set aside, as an earlier backup may need it."""
    if key == stored_key():
        return
    create()
    file = location() / _KEY
    with _draft_of(key) as draft:
        if file.exists():
            file.rename(replaced_name(file))
        draft.replace(file)


def replaced_name(file: Path) -> Path:
    """The name under which to keep a file that is being replaced."""
    return file.with_name(f"{file.name}.replaced-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}")


def give_to_owner() -> None:
    """After root has run a command, give its files to the folder's owner, who runs the service."""
    if sys.platform == "win32" or os.geteuid() != 0 or not location().is_dir():
        return
    if (owner := location().stat()).st_uid == 0:
        return
    for _, folders, files, inside in os.fwalk(location()):
        for name in (*folders, *files):
            with suppress(FileNotFoundError):
                found = os.stat(name, dir_fd=inside, follow_symlinks=False)
                # A link could lead to a file of root's that is outside the folder.
                if found.st_uid == 0 and (stat.S_ISDIR(found.st_mode) or found.st_nlink == 1):
                    os.chown(name, owner.st_uid, owner.st_gid, dir_fd=inside, follow_symlinks=False)


def _read_key(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except PermissionError:
        raise ImproperlyConfigured(f"cannot read {file}. Run this as its owner.") from None


@contextmanager
def _draft_of(key: str) -> Iterator[Path]:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=location(), delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    try:
        yield Path(draft.name)
    finally:
        Path(draft.name).unlink(missing_ok=True)
