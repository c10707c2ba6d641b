from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0009_open_tables'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='moved_at',
            field=models.DateTimeField(null=True),
        ),
    ]
