from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0014_clubs'),
    ]

    operations = [
        migrations.AddField(
            model_name='seat',
            name='rating_change',
            field=models.SmallIntegerField(null=True),
        ),
    ]
