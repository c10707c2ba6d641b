"""Older names are all claimed, even those that look alike.

This follows today's `names`, on purpose: a change there needs this run again by a new migration.
"""

from typing import Any

from django.db import migrations

from accounts import names


def claim(apps: Any, schema_editor: object) -> None:
    Player, Claim = (apps.get_model("accounts", name) for name in ("Player", "Claim"))
    named = Player.objects.exclude(username=None).order_by("id").only("username")
    batch = list(named[:500])
    while batch:
        for player in batch:
            player.username_spelling = names.spelling_of(player.username)
        Player.objects.bulk_update(batch, ["username_spelling"])
        Claim.objects.bulk_create(
            Claim(player=player, look=look)
            for player in batch
            for look in names.looks_of(player.username)
        )
        batch = list(named.filter(id__gt=batch[-1].id)[:500])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_fair_play")]
    operations = [migrations.RunPython(claim)]
