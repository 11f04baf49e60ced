"""What the GM may edit: ships, salvoes, waves and celestial objects."""

from collections.abc import Iterable
from typing import Any, get_args

from msgspec.structs import replace

from rules.events import EVERYONE
from rules.fields import Field, Option, Piece, Setting
from rules.gothic.naming import critical_name, name_of, weapon_name
from rules.gothic.profiles import CRAFT, MAX_RANGE, MAX_STRENGTH, TUBES
from rules.gothic.repairs import REPAIR_ORDER
from rules.gothic.setup import MAX_LEADERSHIP, MAX_SHEET, all_classes
from rules.gothic.state import Celestial, Ordnance, Ship, Status, Wave
from rules.gothic.view import View
from rules.phrases import Value, message

_SHIP_FLAGS = ("tubes_loaded", "bays_loaded", "can_reload", "braced_last_turn")


def pieces(view: View) -> list[Piece]:
    middle = _place(view.sheet.width / 2, view.sheet.height / 2)
    seat = _choice("seat", [Option(each.name, each.name) for each in view.seats])
    classes = _choice("class", [Option(name, name) for name in all_classes(view.classes)])
    kinds = _choice("kind", [Option(kind, weapon_name(kind)) for kind in TUBES])
    name = _field("name", "text", "")
    speed = _field("speed", "number", 30, low=1, high=MAX_RANGE)
    blanks = {
        "ship": (name, seat, classes, *middle, _heading(0), _leadership(7)),
        "salvo": (seat, kinds, *middle, _heading(0), _torpedoes(6), speed),
        "wave": (seat, *middle, *(_count(kind, 0) for kind in CRAFT)),
        "object": (name, *middle, _radius(10)),
    }
    found = [
        *map(_ship, view.ships),
        *map(_ordnance, view.ordnance),
        *map(_celestial, view.objects),
        *(_piece(kind, "", message(f"gothic.new.{kind}"), each) for kind, each in blanks.items()),
    ]
    if view.is_public:
        return found
    seated = tuple(each.name for each in view.seats)
    return [replace(each, audience=seated) if each.kind == "ship" else each for each in found]


def _ship(ship: Ship) -> Piece:
    fates = tuple(Option(key, message(f"gothic.fate.{key}")) for key in get_args(Status))
    criticals = tuple(
        Option(key, critical_name(key)) for key in (*REPAIR_ORDER, "bridge", "shields")
    )
    fields = (
        _field("name", "text", ship.name),
        *_place(ship.x, ship.y),
        _heading(ship.heading),
        _field("hits", "integer", ship.hits, high=ship.profile.hits),
        _leadership(ship.crew),
        _field("status", "choice", ship.status, options=fates),
        _field("criticals", "choices", ship.criticals, options=criticals),
        *(_field(key, "flag", getattr(ship, key)) for key in _SHIP_FLAGS),
    )
    return _piece("ship", str(ship.id), ship.name, fields, ship.seat)


def _ordnance(piece: Ordnance) -> Piece:
    if isinstance(piece, Wave):
        kind, fields = "wave", [_count(each, getattr(piece, each)) for each in CRAFT]
    else:
        kind, fields = "salvo", [_heading(piece.heading), _torpedoes(piece.strength)]
    return _piece(kind, str(piece.id), name_of(piece), (*_place(*piece.at), *fields), piece.seat)


def _celestial(body: Celestial) -> Piece:
    fields = (_field("name", "text", body.name), *_place(*body.at), _radius(body.radius))
    return _piece("object", str(body.id), body.name or message("gothic.new.object"), fields)


def _piece(
    kind: str, piece_id: str, name: Value, fields: Iterable[Field], seat: str | None = None
) -> Piece:
    return Piece(
        kind=kind, id=piece_id, name=name, fields=tuple(fields), audience=EVERYONE, seat=seat
    )


def _field(key: str, kind: Any, value: Setting, **limits: Any) -> Field:
    return Field(key=key, label=message(f"gothic.field.{key}"), kind=kind, value=value, **limits)


def _choice(key: str, options: list[Option]) -> Field:
    return _field(key, "choice", options[0].key, options=tuple(options))


def _place(x: float, y: float) -> tuple[Field, Field]:
    # A ship that has left the sheet stands a little outside it.
    limits = {"low": -MAX_SHEET, "high": 2 * MAX_SHEET}
    return _field("x", "number", x, **limits), _field("y", "number", y, **limits)


def _heading(heading: float) -> Field:
    return _field("heading", "number", heading, low=-360, high=360)


def _leadership(crew: int) -> Field:
    return _field("leadership", "integer", crew, low=2, high=MAX_LEADERSHIP)


def _torpedoes(count: int) -> Field:
    return _field("strength", "integer", count, low=1, high=MAX_STRENGTH)


def _count(kind: str, count: int) -> Field:
    return _field(kind, "integer", count, high=MAX_STRENGTH)


def _radius(radius: float) -> Field:
    return _field("radius", "number", radius, high=MAX_SHEET)
