"""New orders for waves and boarding torpedoes in flight (G24, G25)."""

from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext as _

from gm_portal.playing.form_rows import Values, under
from rules.gothic.orders import Redirect
from rules.gothic.state import Ordnance, Wave
from rules.gothic.terms import contents, name_of
from rules.gothic.torpedoes import BOARDING_TURN
from tactical.gothic.abilities import steering_targets
from tactical.gothic.controls import NOTHING, Form
from tactical.gothic.moves import add_angle, angle_values, read_angle
from tactical.gothic.targets import add_targets, read_targets, target_values


@dataclass(frozen=True)
class FlightRow:
    prefix: str
    id: int
    name: str
    contents: str
    fields: list[forms.BoundField]


def steering_values(order: Redirect) -> Values:
    prefix = f"flight{order.ordnance}"
    yield from under(prefix, target_values("target", None if order.turn else order.targets))
    yield from under(prefix, angle_values(order.turn))


def add_steering(form: Form, piece: Ordnance) -> FlightRow:
    prefix = f"flight{piece.id}"
    is_wave = isinstance(piece, Wave)
    first = {"": _("Carry on"), NOTHING: _("Wait for orders") if is_wave else _("No turn")}
    targets = steering_targets(piece)
    fields = add_targets(form, f"{prefix}-target", _("Aim at"), first, targets)
    if not (is_wave or form.sent(f"{prefix}-target-0-what")):
        fields += add_angle(form, prefix, _("Or turn"), "—", BOARDING_TURN)
    return FlightRow(prefix, piece.id, form.say(name_of(piece)), form.say(contents(piece)), fields)


def read_steering(form: Form, ordnance_id: int) -> Redirect | None:
    prefix = f"flight{ordnance_id}"
    turn = read_angle(form, prefix)
    if not (turn or form.value(f"{prefix}-target-0-what")):
        return None
    return Redirect(ordnance=ordnance_id, targets=read_targets(form, f"{prefix}-target"), turn=turn)
