from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0007_holiday_limit_and_movers'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='origin',
            field=models.CharField(blank=True, db_default='', default='', max_length=16),
        ),
        migrations.AddField(
            model_name='game',
            name='within_share',
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='awaited_since',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='return_by',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('status', 'open')), fields=['within_share', 'created_at', 'id'], name='open_tables'),
        ),
    ]
