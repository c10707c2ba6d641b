"""The service's settings, made quick and kept away from a developer's own data."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_folder = tempfile.mkdtemp(prefix="tienlen-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith(("TIENLEN_", "REDIS_", "EMAIL_"))]:
    del os.environ[_name]
os.environ.update(
    TIENLEN_DATA=_folder,
    TIENLEN_THROTTLE="off",
    TIENLEN_BOT_DELAY="0",
    TIENLEN_LOG_LEVEL="WARNING",
    SECRET_KEY="for tests only",
    # That of the services that tests start, so that the search is compiled once.
    NUMBA_CACHE_DIR=str(Path(__file__).parents[1] / ".numba_cache"),
)

from tienlen_service.settings import *  # noqa: E402, F403
from tienlen_service.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In a file, so that threads have connections and locks of their own.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
