from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0010_moved_at")]

    operations = [
        # The record's own moves now give this count.
        migrations.RemoveField("seat", "timeouts_in_a_row"),
        migrations.RemoveIndex("seat", "seats_of"),
        migrations.RenameField("seat", "stay", "seated_at_version"),
        migrations.AddIndex(
            "seat", models.Index(fields=["player", "seated_at_version"], name="seats_of")
        ),
    ]
