"""Each service's token, in a file that only its owner can read."""

import os
from pathlib import Path
from urllib.parse import quote


def read(url: str) -> str:
    return _file(url).read_text().strip() if _file(url).exists() else ""


def write(url: str, token: str) -> None:
    file = _file(url)
    file.unlink(missing_ok=True)
    if token:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        file.write_text(token)


def _file(url: str) -> Path:
    config = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(config, "tienlen", f"{quote(url.lower(), safe='')}.token")
