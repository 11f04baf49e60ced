"""Queries that most requests or turns make. Django writes their SQL slower than it runs."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import QuerySet, Value

_Row = TypeVar("_Row")


@dataclass(frozen=True)
class _Blank:
    place: int


def prepared(build: Callable[..., QuerySet[Any, _Row]]) -> Callable[..., list[_Row]]:
    """Turn a function that filters by its arguments into one that fetches the rows.

    It is called once for each number of arguments, with stand-ins, so it may not look at them.
    They reach the database as they are: pass only texts, and integers that their columns hold.
    """

    @cache
    def written(count: int) -> tuple[QuerySet[Any, _Row], Any, str, tuple[Any, ...]]:
        rows = build(*(Value(_Blank(place)) for place in range(count)))
        compiler = rows.query.get_compiler(rows.db)
        sql, blanks = compiler.as_sql()
        return rows, compiler, sql, tuple(blanks)

    def fetch(*values: str | int) -> list[_Row]:
        model, shared, sql, blanks = written(len(values))
        filled = [values[each.place] if isinstance(each, _Blank) else each for each in blanks]
        rows, compiler = model.all(), copy(shared)
        # Each thread has a connection of its own.
        compiler.connection, compiler.as_sql = connections[rows.db], lambda: (sql, filled)
        rows.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(rows)

    return fetch
