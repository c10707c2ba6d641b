"""The service's settings, with a clock that the drill can step while the service runs."""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from tienlen_service.settings import *  # noqa: F403

# Far longer than the drill waits for anything, yet within the hour that its slow table allows.
_STEP = timedelta(minutes=30)

if _file := os.environ.get("CLOCK_IS_AHEAD_WHILE_THIS_EXISTS"):
    timezone.now = lambda: datetime.now(UTC) + _STEP * Path(_file).exists()
