"""Kombu's filesystem transport, with messages that appear whole.

The stock one creates a message's file before it writes it, so a worker can take an empty
file and crash on it. It also passes every message through the system's temporary folder.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._folder = Path(self.data_folder_in)
        self._folder.mkdir(parents=True, exist_ok=True)

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        draft = self._folder / f"{time.time_ns()}_{uuid.uuid4().hex}.{queue}.draft"
        draft.write_text(dumps(payload), encoding="utf-8")
        draft.rename(draft.with_suffix(".msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in sorted(self._folder.glob(f"*.{queue}.msg")):
            try:
                text = message.read_text(encoding="utf-8")
                # Of several workers, the one that deletes the file has the message.
                message.unlink()
                return loads(text)
            except (FileNotFoundError, ValueError):
                # Taken by another worker, or cut short by a power failure.
                message.unlink(missing_ok=True)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
