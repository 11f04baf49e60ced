import json

from django.db import migrations, models
from django.db.migrations.state import StateApps

_TEXTS = ("damage", "gothic", "hexfleet")


def gather(apps: StateApps, schema_editor: object) -> None:
    for row in apps.get_model("campaigns", "UnitType").objects.all():
        figures = {
            "damage": row.damage,
            "bonuses": json.loads(row.bonuses_json),
            "gothic": row.gothic,
            "hexfleet": row.hexfleet,
        }
        given = {key: value for key, value in figures.items() if value}
        row.figures_json = json.dumps(given, ensure_ascii=False, separators=(",", ":"))
        row.save(update_fields=["figures_json"])


def scatter(apps: StateApps, schema_editor: object) -> None:
    for row in apps.get_model("campaigns", "UnitType").objects.all():
        figures = json.loads(row.figures_json)
        row.bonuses_json = json.dumps(figures.get("bonuses", {}), ensure_ascii=False)
        for key in _TEXTS:
            setattr(row, key, figures.get(key, ""))
        row.save(update_fields=["bonuses_json", *_TEXTS])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [
        migrations.AddField("unittype", "figures_json", models.TextField(default="{}")),
        migrations.RunPython(gather, scatter),
    ]
