"""The service's settings with its clock moved, so that a kept database never grows old."""

import os
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from tienlen_service.settings import *  # noqa: F403

if _shift := os.environ.get("CLOCK_SHIFT_SECONDS"):
    timezone.now = lambda: datetime.now(UTC) + timedelta(seconds=float(_shift))
