import django.db.models.deletion
import tienlen_service.plumbing.clock
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0009_list_public_players'),
        ('oauth', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='token',
            name='app',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='oauth.app'),
        ),
        migrations.AddField(
            model_name='token',
            name='expires_at',
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name='token',
            name='last_used_on',
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name='token',
            name='max_hold',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='webhook',
            name='token',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.token'),
        ),
        migrations.CreateModel(
            name='TokenHold',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.UUIDField(null=True)),
                ('amount', models.PositiveBigIntegerField()),
                ('at', models.DateTimeField(db_index=True, default=tienlen_service.plumbing.clock.now)),
                ('token', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='holds', to='accounts.token')),
            ],
        ),
    ]
