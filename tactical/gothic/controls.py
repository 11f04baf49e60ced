"""The few kinds of control from which the Gothic form is put together."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from gm_portal.playing.form_rows import Values, under
from rules.gothic.orders import Orders
from rules.gothic.terms import name_of
from rules.gothic.view import View
from rules.phrases import Value, message
from tactical.fleet_form import FleetForm

Aim = Literal["ram", "ships", "hostile", "any"]
"""Which of the lists of targets a weapon chooses from."""
Options = Mapping[str, Value]
_Item = TypeVar("_Item")

NOTHING = "none"
"""Chosen in a list's first row, it orders the empty list. A blank list is "not a word on this"."""


class Form(FleetForm[View, Orders]):
    @cached_property
    def targets(self) -> dict[Aim, Options]:
        """Enemy ships, and for the weapons that can, enemy ordnance and friends to guard."""
        view, friends = self.view, self.view.friends
        enemies = {f"ship:{ship.id}": ship.name for ship in view.enemy_ships}
        ships = {"nearest": caption(self, message("gothic.read.nearest"))} | enemies
        ordnance = {
            f"ordnance:{each.id}": caption(self, name_of(each))
            for each in view.ordnance
            if each.seat not in friends
        }
        ordnance["nearest_ordnance"] = caption(self, message("gothic.read.nearest_ordnance"))
        guards = {
            f"ship:{ship.id}": _("Guard: %(ship)s") % {"ship": ship.name}
            for ship in view.ships
            if ship.is_active and ship.seat in friends
        }
        hostile = ships | ordnance
        return {"ram": enemies, "ships": ships, "hostile": hostile, "any": hostile | guards}


class _Select(forms.ChoiceField):
    """Its options are put into words only if its ship is on the screen."""

    def __init__(self, form: Form, label: str, options: Options) -> None:
        super().__init__(
            label=label,
            choices=lambda: [(key, caption(form, words)) for key, words in options.items()],
        )
        self._options = options

    def valid_value(self, value: str) -> bool:
        return value in self._options


@dataclass(frozen=True)
class Row:
    """One order of a list: what it is, and the fields that this kind of order needs."""

    prefix: str
    head: forms.BoundField
    details: list[forms.BoundField] = field(default_factory=list)


def add_select(
    form: Form, name: str, label: str, offered: Options, others: Options | None = None
) -> forms.BoundField:
    """One of ``others`` is listed only while it is chosen: the rules say what is wrong with it."""
    options = dict(offered)
    if others and (chosen := form.sent(name)) in others:
        options.setdefault(chosen, others[chosen])
    return form.add(name, _Select(form, label, options))


def caption(form: Form, words: Value) -> str:
    """The rules' terms get a capital letter. A ship's name stays as it was written."""
    return words if isinstance(words, str) else str(capfirst(form.say(words)))


def add_number(
    form: Form, name: str, label: str, placeholder: str = "", default: float | None = None
) -> forms.BoundField:
    widget = forms.NumberInput({"placeholder": placeholder})
    return form.add(name, forms.FloatField(label=label, widget=widget), figure(default))


def figure(number: float | None) -> str | None:
    return None if number is None else str(number).removesuffix(".0")


def list_values(
    name: str, items: Iterable[_Item] | None, values: Callable[[_Item], Values]
) -> Values:
    """The rows of a list whose heads are called ``what``."""
    if items is not None:
        yield f"{name}-0-what", NOTHING
        for number, item in enumerate(items):
            yield from under(f"{name}-{number}", values(item))


def filled(form: Form, name: str, limit: int) -> Iterator[tuple[str, str]]:
    """The prefix and the head's value of each row that orders something."""
    for prefix in form.rows(name, "what", limit, spare=False):
        if (what := form.value(f"{prefix}-what")) not in (None, NOTHING):
            yield prefix, what


def listed(form: Form, name: str, items: Iterable[_Item]) -> tuple[_Item, ...] | None:
    return tuple(items) or (() if form.value(f"{name}-0-what") == NOTHING else None)


def list_rows(form: Form, name: str, limit: int) -> Iterator[str]:
    """Like ``rows``, but nothing follows an order to do nothing."""
    return form.rows(name, "what", limit, spare=form.sent(f"{name}-0-what") != NOTHING)
