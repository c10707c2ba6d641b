import django.db.models.deletion
import games.clubs.models
import tienlen_service.plumbing.clock
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("description", models.TextField(blank=True)),
                ("terms", models.JSONField(default=dict)),
                (
                    "invite_code",
                    models.CharField(
                        default=games.clubs.models.new_invite_code, max_length=32, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=tienlen_service.plumbing.clock.now)),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("owner", "Owner"), ("admin", "Admin"), ("member", "Member")],
                        default="member",
                        max_length=8,
                    ),
                ),
                ("joined_at", models.DateTimeField(default=tienlen_service.plumbing.clock.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "player"), name="member_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("role", "owner")), fields=("club",), name="one_owner"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("source", models.UUIDField()),
                ("hand", models.PositiveIntegerField(default=0)),
                ("seat", models.PositiveSmallIntegerField()),
                ("name", models.TextField(blank=True)),
                ("name_key", models.TextField(blank=True)),
                ("won", models.BooleanField()),
                ("stakes", models.IntegerField()),
                ("chips", models.BigIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["club", "at"], name="scores_of_club")],
                "constraints": [
                    models.UniqueConstraint(fields=("source", "hand", "seat"), name="score_once")
                ],
            },
        ),
    ]
