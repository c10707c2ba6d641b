import accounts.models.rated
import django.db.models.deletion
import tienlen_service.plumbing.clock
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0013_clubs'),
    ]

    operations = [
        migrations.CreateModel(
            name='Level',
            fields=[
                ('mu', models.FloatField(default=25.0)),
                ('sigma', models.FloatField(default=8.333333333333334)),
                ('rating', models.IntegerField(default=1000)),
                ('rated_games', models.PositiveIntegerField(default=0)),
                ('rated_places', models.JSONField(default=accounts.models.rated.no_places)),
                ('rated_opponents', models.JSONField(default=list)),
                ('established', models.BooleanField(default=False)),
                ('id', models.UUIDField(primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=16, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='LevelResult',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('level', models.CharField(max_length=16)),
                ('place', models.PositiveSmallIntegerField()),
                ('opponents', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='RatingStep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('game', models.UUIDField()),
                ('at', models.DateTimeField(default=tienlen_service.plumbing.clock.now)),
                ('rating', models.IntegerField()),
                ('change', models.SmallIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name='player',
            name='online_until',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='player',
            name='program',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='player',
            name='username_search',
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(condition=models.Q(('program', True)), fields=['established', 'rating', 'id'], name='programs'),
        ),
        migrations.AddIndex(
            model_name='player',
            index=models.Index(condition=models.Q(('listed', True), models.Q(('listed', None), ('played_in_public', True)), _connector='OR'), fields=['username_search', 'id'], name='search'),
        ),
        migrations.AddField(
            model_name='ratingstep',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name='ratingstep',
            constraint=models.UniqueConstraint(fields=('player', 'number'), name='rating_step_once'),
        ),
    ]
