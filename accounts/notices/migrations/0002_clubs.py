from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="club",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="sheet",
            field=models.UUIDField(null=True),
        ),
    ]
