from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0009_open_tables'),
    ]

    operations = [
        migrations.CreateModel(
            name='Worker',
            fields=[
                ('queue', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('at', models.DateTimeField()),
                ('search_failed', models.BooleanField(default=False)),
            ],
        ),
    ]
