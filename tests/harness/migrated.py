"""A new SQLite database, copied from one that is made once for each state of the migrations."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).parents[2]
_CACHE = ROOT / ".database_cache"


def copy_migrated(to: Path) -> None:
    """It has no key and no home yet, so the next `migrate` takes it for a new one."""
    sources = sorted(
        file for app in ("accounts", "games") for file in (ROOT / app).glob("**/migrations/*.py")
    )
    content = b"".join(file.read_bytes() for file in (*sources, ROOT / "requirements.txt"))
    cached = _CACHE / f"{hashlib.sha256(content).hexdigest()[:16]}.sqlite3"
    if not cached.exists():
        _migrate(cached)
    shutil.copyfile(cached, to)


def _migrate(file: Path) -> None:
    _CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_CACHE) as folder:
        made = Path(folder, "tienlen.sqlite3")
        env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "DATABASE_URL": f"sqlite:///{made}",
        }
        command = [sys.executable, "-m", "django", "migrate", "--skip-checks", "--verbosity=0"]
        subprocess.run(command, env=env, cwd=ROOT, check=True)
        with closing(sqlite3.connect(made)) as database, database:
            database.execute("DELETE FROM backups_home")
            # Their source is not among the migrations. Every `migrate` puts them back.
            triggers = database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
            for (name,) in triggers.fetchall():
                database.execute(f"DROP TRIGGER {name}")
        # In one step, as another process may be making it too.
        made.replace(file)
