from datetime import datetime

from django.db import models

from tienlen_service.plumbing import clock


class Backup(models.Model):
    """One row for each backup that `tienlen backup` has written."""

    at = models.DateTimeField(default=clock.now)

    @classmethod
    def last_at(cls) -> datetime | None:
        return cls.objects.order_by("id").values_list("at", flat=True).last()


class Home(models.Model):
    """A single row: the server or file that this database belongs in. See `services.copies`."""

    mark = models.TextField()
    # On SQLite only.
    deals = models.PositiveBigIntegerField(default=0)
