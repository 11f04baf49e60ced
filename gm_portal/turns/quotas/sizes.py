"""The bytes that rows take, with all the rows that would be deleted with them.

Tables are found through their cascading foreign keys, so a new one is counted by itself.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Count, Func, Model, Sum
from django.db.models.functions import Cast

_TEXTS = (models.TextField, models.CharField, models.JSONField)
# A row's header and its entries in indexes, and a number or date.
_ROW_BYTES = 40
_FIELD_BYTES = 8


class _Bytes(Func):
    function = "OCTET_LENGTH"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        template = "LENGTH(CAST(%(expressions)s AS BLOB))"
        return self.as_sql(compiler, connection, template=template, **more)


def size_of(root: type[Model], keys: Collection[Any]) -> int:
    if not keys:
        return 0
    return sum(
        _size(model._base_manager.filter(**{f"{path}__in": keys}))
        for model, path in tables_under(root).items()
    )


@cache
def tables_under(root: type[Model]) -> dict[type[Model], str]:
    """Each table with the lookup that leads from it to the root's key."""
    links = [
        (model, field)
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.remote_field and field.remote_field.on_delete is models.CASCADE
    ]
    # A key that may be empty would miss rows, so it is followed only where there is no other.
    links.sort(key=lambda link: link[1].null)
    paths = {root: "pk"}
    while found := [
        (model, f"{field.name}__{paths[above]}")
        for model, field in links
        for above in paths
        if field.related_model is above and model not in paths
    ]:
        paths.update(found[:1])
    return paths


def _size(rows: models.QuerySet[Any]) -> int:
    fields = rows.model._meta.concrete_fields
    lengths = [
        _Bytes(Cast(field.name, models.TextField()) if isinstance(field, _TEXTS) else field.name)
        for field in fields
        if isinstance(field, (*_TEXTS, models.BinaryField))
    ]
    sums = {f"bytes_{index}": Sum(length, default=0) for index, length in enumerate(lengths)}
    found = rows.aggregate(row_count=Count("pk"), **sums)
    fixed = _ROW_BYTES + _FIELD_BYTES * (len(fields) - len(lengths))
    return int(found.pop("row_count") * fixed + sum(found.values()))
