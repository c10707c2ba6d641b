from typing import Any

from django.db import migrations, models


def decode_hashes(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE games_move ALTER hash TYPE bytea USING decode(hash, 'hex')")
        return
    # SQLite has its own `unhex` only from 3.41.
    schema_editor.connection.connection.create_function("from_hex", 1, bytes.fromhex)
    # Altering the field drops the triggers too, and `migrate` ends by installing them.
    schema_editor.execute("DROP TRIGGER IF EXISTS games_move_no_update")
    schema_editor.execute("UPDATE games_move SET hash = from_hex(hash)")


class Migration(migrations.Migration):
    dependencies = [("games", "0012_last_finished")]
    operations = [
        migrations.RunPython(decode_hashes),
        migrations.AlterField("move", "hash", models.BinaryField(max_length=32)),
    ]
