from typing import Any

from django.db import migrations
from django.utils import timezone


def void_old_offers(apps: Any, schema_editor: object) -> None:
    """Release 1.1.0 let any place be offered, and took no fee from a substitute."""
    entries = apps.get_model("tournaments", "Entry").objects
    fees = apps.get_model("tournaments", "SubstituteFee").objects
    offered = entries.exclude(substitute=None)
    offered.filter(withdrawn=False, tournament__status__in=["open", "active"]).update(
        substitute=None, accepted=False
    )
    # The offer of a withdrawn place stands. Where there is a fee, it must be accepted again.
    offered.exclude(tournament__status="active", tournament__entry_fee=0).update(accepted=False)
    for entry in offered.filter(accepted=True):
        fees.create(tournament_id=entry.tournament_id, player_id=entry.substitute_id)


def track_presence(apps: Any, schema_editor: object) -> None:
    """A player's calls are noted only once `present_until` is set."""
    waiting = apps.get_model("tournaments", "Entry").objects.filter(
        tournament__status="open", tournament__entry_fee__gt=0, tournament__turn_seconds__lt=3600
    )
    players = apps.get_model("accounts", "Player").objects
    players.filter(id__in=waiting.values("player"), present_until=None).update(
        present_until=timezone.now()
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_claim_names"),
        ("tournaments", "0002_fees_exclusions_and_renewals"),
    ]

    operations = [
        migrations.RunPython(void_old_offers, migrations.RunPython.noop),
        migrations.RunPython(track_presence, migrations.RunPython.noop),
    ]
