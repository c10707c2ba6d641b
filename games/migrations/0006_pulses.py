import uuid
from typing import Any

from django.db import migrations, models


def count_from_the_last_sweep(apps: Any, _: Any) -> None:
    """So that clocks stand still after an upgrade, until a web process has started."""
    for beat in apps.get_model("games", "Heartbeat").objects.all():
        apps.get_model("games", "Pulse").objects.create(process=uuid.uuid4(), at=beat.at)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_count_rated_games")]

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("process", models.UUIDField(primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
                ("behind", models.BooleanField(default=False)),
            ],
        ),
        migrations.RunPython(count_from_the_last_sweep, migrations.RunPython.noop),
    ]
