"""Lists of targets: a first choice, then each "else" (G7)."""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext as _

from gm_portal.playing.form_rows import Values
from rules.gothic.checks import MAX_LIST
from rules.gothic.orders import NEAREST, NEAREST_ORDNANCE, Target
from rules.gothic.terms import name_of
from rules.gothic.view import View
from rules.phrases import message
from tactical.gothic.controls import Aim, Form, Options, add_select, filled, list_rows, list_values

_NEAREST: dict[str, Target] = {each.kind: each for each in (NEAREST, NEAREST_ORDNANCE)}


def target_key(target: Target) -> str:
    """As the map's refs: ``ship:3``, ``ordnance:1``, or a kind of nearest."""
    return target.kind if target.kind in _NEAREST else f"{target.kind}:{target.id}"


def target_values(name: str, targets: Iterable[Target] | None) -> Values:
    return list_values(name, targets, lambda each: iter([("what", target_key(each))]))


def add_targets(
    form: Form, name: str, label: str, first: Options, aim: Aim
) -> list[forms.BoundField]:
    """``first`` holds what the first choice may be besides a target, such as its blank."""
    fields: list[forms.BoundField] = []
    for prefix in list_rows(form, name, MAX_LIST):
        words, blank = (_("Or else"), {"": "—"}) if fields else (label, first)
        field = f"{prefix}-what"
        options, chosen = {**blank, **form.targets[aim]}, form.sent(field)
        others = _unoffered(form.view, chosen) if chosen and chosen not in options else None
        fields.append(add_select(form, field, words, options, others))
    return fields


def read_targets(form: Form, name: str) -> tuple[Target, ...]:
    return tuple(_target(key) for _prefix, key in filled(form, name, MAX_LIST))


def _target(key: str) -> Target:
    kind, _colon, number = key.partition(":")
    return _NEAREST.get(kind) or Target("ship" if kind == "ship" else "ordnance", int(number))


def _unoffered(view: View, key: str) -> Options:
    """A target that a text may name though the form would not offer it."""
    if key.startswith("ship:"):
        return {f"ship:{ship.id}": ship.name for ship in view.ships}
    ordnance = {f"ordnance:{each.id}": name_of(each) for each in view.ordnance}
    return {**ordnance, "nearest_ordnance": message("gothic.read.nearest_ordnance")}
