"""Brings the tables that are open at the upgrade under the lobby's shares, and under presence."""

from collections import Counter
from typing import Any

from django.db import migrations
from django.utils import timezone

SHARE_OF_A_HOST = 5


def update_open_tables(apps: Any, schema_editor: object) -> None:
    Game, Seat = apps.get_model("games", "Game"), apps.get_model("games", "Seat")
    opened = Counter[object]()
    public = Game.objects.filter(status="open", private=False).order_by("created_at")
    for id, host in list(public.values_list("id", "creator")):
        opened[host] += 1
        if opened[host] > SHARE_OF_A_HOST:
            Game.objects.filter(id=id).update(within_share=False)
    staked = Seat.objects.filter(game__status="open", game__stake__gt=0, joined=True)
    apps.get_model("accounts", "Player").objects.filter(
        id__in=staked.values("player"), present_until=None
    ).update(present_until=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_fair_play"),
        ("games", "0008_absences_and_lobby"),
    ]

    operations = [migrations.RunPython(update_open_tables, migrations.RunPython.noop)]
