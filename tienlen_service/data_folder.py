"""The folder that holds all that the embedded mode writes."""

import os
import secrets
import tempfile
from pathlib import Path


def location() -> Path:
    return Path(os.environ.get("TIENLEN_DATA") or "tienlen-data").expanduser().resolve()


def stored_key() -> str:
    """Empty until `prepare` has run."""
    try:
        return (location() / "secret-key").read_text(encoding="utf-8").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""


def prepare() -> None:
    """Make the folder, for its owner's eyes only as it holds live hands, and a secret key."""
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if stored_key():
        return
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(folder / "secret-key")
