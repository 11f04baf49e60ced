"""Any game's typed orders as entries: each field, or each item of a field that is a list.

An item's first value names its piece, as ``ship`` does in ``ships.0``.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple, TypeVar

import msgspec

from rules.problems import Problem, Span

_Orders = TypeVar("_Orders")
_ABSENT = object()


class Part(NamedTuple):
    """The words of a place inside an entry, such as ``steps.1``. Its kind is ``steps``."""

    kind: str
    value: object
    span: Span


class Entry(NamedTuple):
    field: str
    value: Any
    place: str
    is_item: bool
    span: Span | None
    """All its words or, where it has parts, those that name its piece."""
    parts: tuple[Part, ...]

    @property
    def piece(self) -> object:
        return self.field, _piece_of(self.value) if self.is_item else None

    @property
    def spans(self) -> list[Span]:
        """Its words in the text's order. A piece that goes unnamed has the whole post as a name."""
        spans = [part.span for part in self.parts]
        if self.span and not any(self.span[0] <= a and b <= self.span[1] for a, b in spans):
            spans.append(self.span)
        return sorted(spans)


def entries_of(orders: object, spans: Mapping[str, Span]) -> list[Entry]:
    data = _plain(orders)
    parents = {place.rpartition(".")[0] for place in spans}
    leaves = defaultdict(list)
    for place in (place for place in spans if place not in parents):
        keys = place.split(".")
        for depth in range(1, min(3, len(keys))):
            leaves[".".join(keys[:depth])].append((keys[depth:], spans[place]))
    entries = []
    for field, given in data.items() if isinstance(data, dict) else ():
        is_list = isinstance(given, list)
        for number, value in enumerate(given if is_list else [given]):
            place = f"{field}.{number}" if is_list else field
            parts = tuple(_part(value, *leaf) for leaf in leaves[place])
            entries.append(Entry(field, value, place, is_list, spans.get(place), parts))
    return [entry for entry in entries if entry.value is not None]


def lacking(orders: object, others: object) -> list[Entry]:
    """The entries of the orders that the others do not have."""
    known = {repr(entry[:2]) for entry in entries_of(others, {})}
    return [entry for entry in entries_of(orders, {}) if repr(entry[:2]) not in known]


def at_fault(entries: Iterable[Entry], problems: Iterable[Problem]) -> list[Entry]:
    places = {".".join(p.place.split(".")[:n]) for p in problems if p.blocking for n in (1, 2)}
    return [entry for entry in entries if entry.place in places]


def alone(entry: Entry, orders: _Orders, orders_type: type[_Orders]) -> _Orders:
    """Orders of this one entry; or all of them, if the game's type cannot do without the rest."""
    data = {entry.field: [entry.value] if entry.is_item else entry.value}
    return _typed(data, orders_type, orders)


def without(entry: Entry, orders: _Orders, orders_type: type[_Orders]) -> _Orders:
    """The orders less this entry's field, if the game's type can do without it."""
    data = {field: value for field, value in _plain(orders).items() if field != entry.field}
    return _typed(data, orders_type, orders)


def differences(old: Sequence[object], new: Sequence[object]) -> Iterator[tuple[slice, slice]]:
    """Each run of the old items that gives way to a run of the new. Either may be empty."""
    matcher = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield slice(start, end), slice(new_start, new_end)


def carried_over(shown: _Orders, edited: _Orders, written: _Orders) -> _Orders:
    """The written orders with only what was edited in a form, which may show them imperfectly."""
    merged = _merged(_plain(shown), _plain(edited), _plain(written))
    return _typed(merged, type(edited), edited)


def _typed(data: object, orders_type: type[_Orders], otherwise: _Orders) -> _Orders:
    try:
        return msgspec.convert(data, orders_type)
    except msgspec.ValidationError:
        return otherwise


def _merged(shown: Any, edited: Any, written: Any) -> Any:
    if shown == edited:
        return written
    if shown == written:
        return edited
    if all(isinstance(each, dict) for each in (shown, edited, written)):
        fields = {
            key: _merged(*(each.get(key, _ABSENT) for each in (shown, edited, written)))
            for key in written | edited
        }
        return {key: value for key, value in fields.items() if value is not _ABSENT}
    shown = [] if shown in (None, _ABSENT) else shown
    if not all(isinstance(each, list) for each in (shown, edited, written)):
        return edited
    was, stands_for = _pairs(edited, shown), _pairs(shown, written)
    items = [
        _merged(shown[was[n]], item, written[stands_for[was[n]]])
        if was.get(n) in stands_for
        else item
        for n, item in enumerate(edited)
    ]
    for number, item in enumerate(written):
        if number not in stands_for.values():
            items.insert(number, item)
    return items


def _pairs(items: list[Any], others: list[Any]) -> dict[int, int]:
    """For each item, the index of its equal among the others, or else of one for its piece."""
    pairs: dict[int, int] = {}
    free = dict(enumerate(others))
    for key in (repr, _piece_of):
        for number, item in enumerate(items):
            alike = (n for n, other in free.items() if key(other) == key(item))
            if number not in pairs and (found := next(alike, None)) is not None:
                pairs[number] = found
                del free[found]
    return pairs


def _piece_of(item: object) -> object:
    return next(iter(item.values()), None) if isinstance(item, dict) else item


def _part(value: Any, keys: list[str], span: Span) -> Part:
    """A place that the orders lack, as the words "hold fire" may have, has the value None."""
    for key in keys:
        inside = (
            {str(n): each for n, each in enumerate(value)} if isinstance(value, list) else value
        )
        value = inside.get(key) if isinstance(inside, dict) else None
    return Part(keys[0], value, span)


def _plain(orders: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(orders))
