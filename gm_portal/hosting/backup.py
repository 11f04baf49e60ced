"""The whole portal in one file that either database can take back.

After its head come the tables: for each a line with its columns, and then a line for each row.
A model with ``is_backed_up = False``, whose rows can be made again, is saved with none.
Nothing that is backed up may point at such a model's rows.
"""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from math import inf
from pathlib import Path
from typing import Final

import msgspec
from django.apps import apps as installed
from django.apps.registry import Apps
from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from gm_portal.hosting import installation, packing

KIND: Final = "GM Portal backup"

# A row may hold a whole turn.
_ROWS_AT_A_TIME = 20


class Head(msgspec.Struct):
    secret_key: str
    migrations: list[tuple[str, str]]
    """Those that the rows follow."""


class Table(msgspec.Struct):
    table: str
    columns: list[str]


def back_up(path: Path) -> None:
    """Write every row as of one moment. The portal may be running, and is not held up."""
    if _is_missing() or not applied_migrations():
        raise packing.refusal(
            "This database is empty. Is GM_PORTAL_DATA or DATABASE_URL set as it is for serve?"
        )
    installation.check(may_create_key=False)
    with packing.writing(path):
        with _snapshot(), closing(_lines()) as lines:
            packed = packing.pack(KIND, lines, path.parent, inf)
        with packed:
            packing.write(path, packed)


def applied_migrations() -> list[tuple[str, str]]:
    loader = MigrationLoader(connection)
    return sorted(node for node in loader.applied_migrations if node in loader.graph.nodes)


def models_after(migrations: list[tuple[str, str]]) -> dict[str, type[Model]]:
    """The tables that those migrations make, by their labels."""
    apps: Apps = MigrationLoader(None).project_state(migrations).apps
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if not model._meta.proxy}


def _is_missing() -> bool:
    """SQLite would make an empty file on being asked."""
    is_file = connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]
    return is_file and not Path(connection.settings_dict["NAME"]).exists()


def _lines() -> Generator[object, None, None]:
    migrations = applied_migrations()
    yield Head(settings.SECRET_KEY, migrations)
    models = installed.get_models()
    skipped = {each._meta.label_lower for each in models if not getattr(each, "is_backed_up", True)}
    for label, model in models_after(migrations).items():
        columns = [field.attname for field in model._meta.fields]
        yield Table(label, columns)
        if label not in skipped:
            yield from (
                model._base_manager.order_by("pk").values_list(*columns).iterator(_ROWS_AT_A_TIME)
            )


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not ``transaction.atomic`` alone, which on SQLite is set to take the lock for writing."""
    connection.ensure_connection()
    usual = getattr(connection, "transaction_mode", None)
    try:
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]
