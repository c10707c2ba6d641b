"""This follows today's `names`, on purpose: a change there needs this run again."""

from typing import Any

from django.db import migrations

from accounts import names


def fill(apps: Any, schema_editor: object) -> None:
    Player = apps.get_model("accounts", "Player")
    named = Player.objects.exclude(username=None).order_by("id").only("username")
    batch = list(named[:500])
    while batch:
        for player in batch:
            player.username_search = names.search_key_of(player.username)
        Player.objects.bulk_update(batch, ["username_search"])
        batch = list(named.filter(id__gt=batch[-1].id)[:500])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_programs_and_rating_steps")]
    operations = [migrations.RunPython(fill)]
