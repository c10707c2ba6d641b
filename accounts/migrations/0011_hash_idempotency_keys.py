from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db import migrations, models


def hashed(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:8]) >> 1


def copy_keys(apps: Any, schema_editor: object) -> None:
    Old, New = (apps.get_model("accounts", name) for name in ("IdempotencyKey", "HashedKey"))
    after = 0
    while batch := list(Old.objects.filter(id__gt=after).order_by("id")[:5000]):
        rows = [
            New(
                id=hashed(f"{old.player_id}:{old.key}"),
                fingerprint=hashed(f"{old.player_id}:{old.key}:{old.fingerprint}"),
                day=old.created_at.toordinal(),
                made=old.made or UUID(int=0),
            )
            for old in batch
        ]
        New.objects.bulk_create(rows, ignore_conflicts=True)
        after = batch[-1].id


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_tokens_of_apps")]
    operations = [
        migrations.CreateModel(
            name="HashedKey",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("fingerprint", models.BigIntegerField()),
                ("day", models.IntegerField(db_index=True)),
                ("made", models.UUIDField(null=True)),
            ],
            options={"db_table": "accounts_idempotency_key"},
        ),
        migrations.RunPython(copy_keys),
        migrations.DeleteModel("IdempotencyKey"),
        migrations.RenameModel("HashedKey", "IdempotencyKey"),
        # Django makes this on PostgreSQL for LIKE, which nothing asks of a transfer's key.
        migrations.RunSQL("DROP INDEX IF EXISTS accounts_transfer_key_72d081fd_like"),
    ]
