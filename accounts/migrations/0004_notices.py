import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.models.kinds
import tienlen_service.plumbing.clock

FIRST_TYPES = [
    "invited",
    "game_started",
    "your_turn",
    "deadline_near",
    "game_finished",
    "game_cancelled",
]


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_holidays")]

    operations = [
        migrations.AddField("player", "has_push", models.BooleanField(default=False)),
        migrations.AddField("webhook", "types", models.JSONField(default=FIRST_TYPES)),
        migrations.AlterField(
            "webhook", "types", models.JSONField(default=accounts.models.kinds.webhook_types)
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                ("p256dh", models.BinaryField()),
                ("auth", models.BinaryField()),
                ("created_at", models.DateTimeField(default=tienlen_service.plumbing.clock.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AlterField(
            "notice", "type", models.CharField(choices=accounts.models.kinds.choices, max_length=32)
        ),
        migrations.AddField("notice", "tournament", models.UUIDField(null=True)),
        migrations.AddField("notice", "webhook", models.UUIDField(null=True)),
        migrations.AddField("notice", "details", models.JSONField(default=dict)),
        migrations.AddField("notice", "address", models.EmailField(blank=True, max_length=254)),
        migrations.AddField(
            "delivery",
            "channel",
            models.CharField(
                choices=[("webhook", "Webhook"), ("push", "Push"), ("mail", "Mail")],
                default="webhook",
                max_length=8,
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "delivery", "line", models.UUIDField(default=uuid.UUID(int=0)), preserve_default=False
        ),
        migrations.AddField(
            "delivery",
            "subscription",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="accounts.subscription",
            ),
        ),
        migrations.AddIndex(
            "delivery",
            models.Index(
                condition=models.Q(("next_attempt_at__isnull", False)),
                fields=["line", "next_attempt_at"],
                name="delivery_line",
            ),
        ),
    ]
