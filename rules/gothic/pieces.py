"""What the GM may edit: ships, salvoes, waves and celestial objects."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.events import EVERYONE
from rules.fields import Field, Option, Piece
from rules.figures.editing import blank_fields, fields_of
from rules.gothic.profiles import TUBES
from rules.gothic.setup import all_classes
from rules.gothic.state import Celestial, Ordnance, Salvo, Ship, Wave
from rules.gothic.terms import name_of, weapon_name
from rules.gothic.view import View
from rules.phrases import Value, message

_PHRASES = "gothic.field"
_NEW_SHIP = ("x", "y", "heading", "leadership")


def pieces(view: View) -> list[Piece]:
    middle = {"x": view.sheet.width / 2, "y": view.sheet.height / 2}
    seat = _choice("seat", [Option(each.name, each.name) for each in view.seats])
    classes = _choice("class", [Option(name, name) for name in all_classes(view.classes)])
    kinds = _choice("kind", [Option(kind, weapon_name(kind)) for kind in TUBES])
    ship = blank_fields(_PHRASES, Ship, **middle, leadership=7)
    blanks = {
        "ship": (_name(""), seat, classes, *(each for each in ship if each.key in _NEW_SHIP)),
        "salvo": (seat, kinds, *blank_fields(_PHRASES, Salvo, **middle, strength=6, speed=30)),
        "wave": (seat, *blank_fields(_PHRASES, Wave, **middle)),
        "object": (_name(""), *blank_fields(_PHRASES, Celestial, **middle, radius=10)),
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
    figures = fields_of(_PHRASES, ship, without=("type", "full_hits"))
    fields = (replace(f, high=ship.profile.hits) if f.key == "hits" else f for f in figures)
    return _piece("ship", str(ship.id), ship.name, (_name(ship.name), *fields), ship.seat)


def _ordnance(piece: Ordnance) -> Piece:
    kind = "wave" if isinstance(piece, Wave) else "salvo"
    fields = fields_of(_PHRASES, piece, without=("speed",))
    return _piece(kind, str(piece.id), name_of(piece), fields, piece.seat)


def _celestial(body: Celestial) -> Piece:
    fields = (_name(body.name), *fields_of(_PHRASES, body))
    return _piece("object", str(body.id), body.name or message("gothic.new.object"), fields)


def _piece(
    kind: str, piece_id: str, name: Value, fields: Iterable[Field], seat: str | None = None
) -> Piece:
    return Piece(
        kind=kind, id=piece_id, name=name, fields=tuple(fields), audience=EVERYONE, seat=seat
    )


def _name(name: str) -> Field:
    return Field(key="name", label=message(f"{_PHRASES}.name"), kind="text", value=name)


def _choice(key: str, options: list[Option]) -> Field:
    label, first = message(f"{_PHRASES}.{key}"), options[0].key
    return Field(key=key, label=label, kind="choice", value=first, options=tuple(options))
