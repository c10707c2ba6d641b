"""Spells out what stored notices and deliveries said by leaving a column null."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def spell_out(apps: Apps, schema_editor: object) -> None:
    players, notices, deliveries = (
        apps.get_model("accounts", name).objects for name in ("Player", "Notice", "Delivery")
    )
    email = players.filter(id=OuterRef("player_id")).values("email")
    notices.filter(game=None).update(address=Subquery(email))
    player = notices.filter(id=OuterRef("notice_id")).values("player_id")
    deliveries.filter(webhook=None).update(channel="mail", line=Subquery(player))
    deliveries.exclude(webhook=None).update(line=F("webhook_id"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_notices")]

    operations = [migrations.RunPython(spell_out, migrations.RunPython.noop)]
