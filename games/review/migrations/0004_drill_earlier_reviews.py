from typing import Any

from django.db import migrations
from django.db.models import F


def queue_again(apps: Any, schema_editor: Any) -> None:
    """The worker keeps the findings that it finds there, and only makes the drills."""
    ready = apps.get_model("review", "Review").objects.using(schema_editor.connection.alias)
    ready.filter(due_at=None).update(due_at=F("asked_at"), attempts=0)


class Migration(migrations.Migration):
    dependencies = [("review", "0003_drills")]
    operations = [migrations.RunPython(queue_again)]
