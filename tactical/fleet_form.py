"""What the two ship games' forms share: a row for each ship, in the order in which they act."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Protocol, TypeVar

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from gm_portal.playing.controls import hidden_inputs
from gm_portal.playing.form_rows import Values, under
from gm_portal.playing.order_forms import OrderForm
from rules.ruleset import Orders, View

PIECES_SHOWN = 12
"""Each has lists of all its targets, so a whole fleet's would grow with the square of a battle."""

_PIECE = re.compile(r"[a-z]+-?[0-9]+")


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

    def add_pages(self, names: Mapping[str, str]) -> None:
        """Take each piece's name by its prefix, for ``tactical/pieces.html``."""
        self._pieces = list(names)
        self.has_pages = len(names) > PIECES_SHOWN
        if self.has_pages:
            groups = []
            for first in range(0, len(names), PIECES_SHOWN):
                page = list(names.items())[first : first + PIECES_SHOWN]
                groups.append((f"{first + 1}–{first + len(page)}", page))
            widget = forms.Select(choices=groups)
            self.add("piece", forms.CharField(label=_("Go to"), widget=widget))

    @cached_property
    def picked(self) -> str:
        """The prefix of the piece that the player went to, or else the first."""
        sent = self.sent("piece")
        return sent if sent in self._pieces else next(iter(self._pieces), "")

    @cached_property
    def on_screen(self) -> set[str]:
        """The picked piece's page, and as many again of the pieces that have a marked field."""
        first = self._pieces.index(self.picked) // PIECES_SHOWN * PIECES_SHOWN if self.picked else 0
        marked = list(dict.fromkeys(map(_piece_of, self.errors)))
        return {*self._pieces[first : first + PIECES_SHOWN], *marked[:PIECES_SHOWN]}

    def off_screen(self) -> SafeString:
        """The other pieces' fields as they were sent, so that they come back with the next post."""
        others = set(self._pieces) - self.on_screen
        names = (name for name in self.fields if _piece_of(name) in others)
        return hidden_inputs((name, value) for name in names for value in self._sent.getlist(name))

    def is_named(self, prefix: str) -> bool:
        return bool(self.value(f"{prefix}-named"))


def _piece_of(field: str) -> str:
    """The prefix that a field's name starts with: ``ship-3`` or ``flight12``."""
    found = _PIECE.match(field)
    return found[0] if found else ""
