"""Compress the bulky JSON. Each column is set aside, copied a row at a time, and dropped."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from gm_portal.turns.storing import CompressedText

_COLUMNS = {
    "resolution": ("frozen_json", "state_json", "events_json", "record_json"),
    "turn": ("start_json",),
}
_EACH = [(model, name) for model, names in _COLUMNS.items() for name in names]


def _copy(apps: Apps, schema_editor: BaseDatabaseSchemaEditor, source: str, target: str) -> None:
    for model, names in _COLUMNS.items():
        rows = apps.get_model("turns", model).objects.order_by("pk")
        texts = rows.values_list("pk", *(source + name for name in names))
        row = texts.first()
        while row:
            key, *values = row
            copies = {target + name: text for name, text in zip(names, values, strict=True) if text}
            rows.filter(pk=key).update(**copies)
            row = texts.filter(pk__gt=key).first()
    # PostgreSQL alters no table whose rows still wait for their deferred checks.
    schema_editor.connection.check_constraints()


def compress(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    _copy(apps, schema_editor, "plain_", "")


def expand(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    _copy(apps, schema_editor, "", "plain_")


class Migration(migrations.Migration):
    dependencies = [("turns", "0002_corrected_and_withdrawn_turns")]

    operations = [
        # Going back adds this column to rows that exist, so it needs an empty value.
        migrations.AlterField("resolution", "frozen_json", models.TextField(blank=True)),
        *(migrations.RenameField(model, name, f"plain_{name}") for model, name in _EACH),
        *(migrations.AddField(model, name, CompressedText(default="")) for model, name in _EACH),
        migrations.RunPython(compress, expand),
        *(migrations.RemoveField(model, f"plain_{name}") for model, name in _EACH),
    ]
