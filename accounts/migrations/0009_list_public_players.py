from typing import Any

from django.db import migrations


def note_public_players(apps: Any, schema_editor: object) -> None:
    Player, Seat = apps.get_model("accounts", "Player"), apps.get_model("games", "Seat")
    public = Seat.objects.filter(joined=True, game__status="finished", game__private=False)
    Player.objects.filter(id__in=public.values("player")).update(played_in_public=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_credentials_and_listing"),
        ("games", "0007_holiday_limit_and_movers"),
    ]
    operations = [migrations.RunPython(note_public_players)]
