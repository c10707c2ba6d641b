from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="club",
            field=models.UUIDField(null=True),
        ),
        migrations.AlterField(
            model_name="report",
            name="quote",
            field=models.TextField(blank=True, verbose_name="the reported text"),
        ),
    ]
