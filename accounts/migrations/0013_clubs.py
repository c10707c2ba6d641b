from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_came_back"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="club",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="notice",
            name="sheet",
            field=models.UUIDField(null=True),
        ),
    ]
