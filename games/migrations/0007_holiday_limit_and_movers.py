from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0006_pulses'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='holiday_left',
            field=models.DurationField(null=True),
        ),
        migrations.AlterField(
            model_name='move',
            name='by',
            field=models.CharField(max_length=16),
        ),
    ]
