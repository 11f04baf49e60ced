"""Repeated rows in flat form data: ``ship-0-step-2-hex`` is in row 2 of ``ship-0-step``."""

import re
from collections.abc import Callable, Iterable, Iterator

FormData = dict[str, list[str]]
Values = Iterator[tuple[str, object]]
"""Fields' names with their values."""

_ROW = re.compile(r"(.+)-([0-9]{1,4})")


def under(prefix: str, values: Iterable[tuple[str, object]]) -> Values:
    """The same values, as fields of that row."""
    return ((f"{prefix}-{name}", value) for name, value in values)


def in_next_row(name: str) -> str:
    """The same field one row down: ``build-3-pick`` for ``build-2-pick``."""
    rows, number, field = name.rsplit("-", 2)
    return f"{rows}-{int(number) + 1}-{field}"


def without_row(data: FormData, row: str) -> FormData:
    """The data less one row, with the rows after it moved up."""
    return _renumbered(data, row, lambda n, gone: None if n == gone else n - (n > gone))


def with_row_raised(data: FormData, row: str) -> FormData:
    """The data with one row and the row before it exchanged."""
    return _renumbered(
        data, row, lambda n, low: {low: low - 1, low - 1: low}.get(n, n) if low else n
    )


def _renumbered(data: FormData, row: str, move: Callable[[int, int], int | None]) -> FormData:
    named = _ROW.fullmatch(row)
    if named is None:
        return data
    in_list = re.compile(rf"{re.escape(named[1])}-([0-9]{{1,4}})(-.+)")
    moved = {}
    for key, values in data.items():
        if (found := in_list.fullmatch(key)) is None:
            moved[key] = values
        elif (number := move(int(found[1]), int(named[2]))) is not None:
            moved[f"{named[1]}-{number}{found[2]}"] = values
    return moved
