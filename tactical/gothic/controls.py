"""The few kinds of control from which the Gothic form is put together."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from django import forms
from django.utils.text import capfirst

from gm_portal.playing.form_rows import Values, under
from gm_portal.playing.order_forms import OrderForm
from rules.gothic.orders import Orders
from rules.gothic.view import View
from rules.phrases import Value

Form = OrderForm[View, Orders]
Options = Mapping[str, Value]
_Item = TypeVar("_Item")

NOTHING = "none"
"""Chosen in a list's first row, it orders the empty list. A blank list is "not a word on this"."""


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
    choices = [(key, caption(form, words)) for key, words in options.items()]
    return form.add(name, forms.ChoiceField(label=label, choices=choices))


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
