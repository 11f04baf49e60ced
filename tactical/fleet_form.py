"""What the two ship games' forms share: a row for each ship, in the order in which they act."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from django import forms

from gm_portal.playing.form_rows import Values, under
from gm_portal.playing.order_forms import OrderForm
from rules.ruleset import Orders, View


class _Ship(Protocol):
    @property
    def id(self) -> object: ...


_AnyShip = TypeVar("_AnyShip", bound=_Ship)


def fleet_values(fleet: Iterable[_Ship], given: Iterable[tuple[object, Values]]) -> Values:
    """The rows of the ships that were given orders, in that order, and then of the rest."""
    ids = dict.fromkeys(ship.id for ship in fleet)
    ordered = {id_: values for id_, values in given if id_ in ids}
    for number, id_ in enumerate(ordered | ids):
        yield from under(f"ship-{number}", (("id", id_), *ordered.get(id_, ())))


class FleetForm(OrderForm[View, Orders]):
    """A row's hidden ``named`` is set for a ship that the orders name but give nothing to do.

    Such a ship holds, and keeps its place in the order of acting, unlike one that is not mentioned.
    """

    offers_suggestion = True

    def ship_rows(self, fleet: Sequence[_AnyShip]) -> Iterator[tuple[str, _AnyShip]]:
        """Each row's prefix and ship. One for a ship that is gone, or listed twice, is dropped."""
        left = {str(ship.id): ship for ship in fleet}
        for prefix in self.rows("ship", "id", len(fleet), spare=False):
            if ship := left.pop(self.sent(f"{prefix}-id"), None):
                yield prefix, ship

    def add_hidden(self, prefix: str) -> list[forms.BoundField]:
        return [
            self.add(f"{prefix}-id", forms.CharField(widget=forms.HiddenInput)),
            self.add(f"{prefix}-named", forms.BooleanField(widget=forms.HiddenInput)),
        ]

    def is_named(self, prefix: str) -> bool:
        return bool(self.value(f"{prefix}-named"))
