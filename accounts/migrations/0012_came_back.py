from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_hash_idempotency_keys")]
    operations = [migrations.AddField("player", "came_back", models.BooleanField(default=False))]
