from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_binary_move_hashes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="club",
            field=models.UUIDField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("club__isnull", False)),
                fields=["club", "created_at", "id"],
                name="of_club",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("club__isnull", False)),
                fields=["club", "status", "created_at", "id"],
                name="of_club_by_status",
            ),
        ),
    ]
