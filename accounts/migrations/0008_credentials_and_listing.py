import django.db.models.deletion
from django.db import migrations, models

import tienlen_service.plumbing.clock


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_claim_names"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="claim",
            name="since",
            field=models.DateTimeField(default=tienlen_service.plumbing.clock.now),
        ),
        migrations.AddField(
            model_name="player",
            name="listed",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="played_in_public",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="subscription",
            name="on_screen",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.AddField(
            model_name="subscription",
            name="on_screen_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="subscription",
            name="session",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sessions.session",
            ),
        ),
        migrations.AddField(
            model_name="subscription",
            name="token",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.token",
            ),
        ),
    ]
