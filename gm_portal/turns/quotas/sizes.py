"""The bytes that rows take, with all the rows that would be deleted with them.

Tables are found through their cascading foreign keys, so a new one is counted by itself.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Func, Model, Value
from django.db.models.functions import Cast

from gm_portal.turns.storing import CompressedText

_TEXTS = (models.TextField, models.CharField, models.JSONField)
# A row's header and its entries in indexes, and a number or date.
_ROW_BYTES = 40
_FIELD_BYTES = 8


class _Bytes(Func):
    template = "COALESCE(OCTET_LENGTH(%(expressions)s), 0)"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        template = "COALESCE(LENGTH(CAST(%(expressions)s AS BLOB)), 0)"
        return self.as_sql(compiler, connection, template=template, **more)


def size_of(root: type[Model], keys: Collection[Any]) -> int:
    if not keys:
        return 0
    return sum(
        int(_total(model).filter(**{f"{path}__in": keys}).get() or 0)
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


@cache
def _total(model: type[Model]) -> models.QuerySet[Any, int | None]:
    """A query for the bytes of all rows, to be filtered. Building it costs more than running it."""
    fields = model._meta.concrete_fields
    lengths = [
        _Bytes(Cast(field.name, models.TextField()) if isinstance(field, _TEXTS) else field.name)
        for field in fields
        if isinstance(field, (*_TEXTS, models.BinaryField, CompressedText))
    ]
    fixed = Value(_ROW_BYTES + _FIELD_BYTES * (len(fields) - len(lengths)))
    # Django would group by row for its own Sum.
    total = Func(
        fixed, *lengths, function="SUM", arg_joiner=" + ", output_field=models.BigIntegerField()
    )
    return model._base_manager.order_by().values_list(total, flat=True)
