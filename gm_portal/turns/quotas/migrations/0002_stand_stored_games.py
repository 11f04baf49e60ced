"""Each stored game counts in its GM's quota. The worker then weighs it."""

from typing import Any

from django.db import migrations


def stand(apps: Any, schema_editor: Any) -> None:
    gms = apps.get_model("turns", "Member").objects.filter(role="gm", revoked_at=None)
    accounts = dict(gms.values_list("game", "user"))
    games = apps.get_model("turns", "Game").objects.filter(parent=None, standing=None)
    standing = apps.get_model("upkeep", "Standing")
    standing.objects.bulk_create(
        standing(game_id=game, account_id=accounts.get(game))
        for game in games.order_by("created_at").values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("upkeep", "0001_initial")]
    operations = [migrations.RunPython(stand, migrations.RunPython.noop)]
