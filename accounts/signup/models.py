from django.db import models

from accounts.models import Player


class Invitation(models.Model):
    """A code from `tienlen invite`. Only its hash is kept, and only until it is used up."""

    digest = models.CharField(max_length=64, primary_key=True)
    uses_left = models.PositiveIntegerField()
    expires_at = models.DateTimeField()


class Founder(models.Model):
    """One whom the operator invited, and who may therefore make clubs and invite others."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")
