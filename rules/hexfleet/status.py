"""The position in figures: for JSON, for status tables and for the chart of a game."""

from typing import Any

from rules.hexfleet.hexes import SIDES
from rules.hexfleet.profiles import class_name
from rules.hexfleet.state import Ship
from rules.hexfleet.terms import FACING_NAMES
from rules.hexfleet.view import View
from rules.phrases import Message, message
from rules.tables import Row, Table

_COLUMNS = ("ship", "seat", "class", "position", "hull", "shields", "energy", "max_move", "weapons")


def position(view: View) -> dict[str, Any]:
    return {
        "turn": view.turn,
        "board": {"columns": view.board.columns, "rows": view.board.rows},
        "advantage": {each.seat: each.faces[0] for each in view.advantage},
        "ships": {ship.name: _figures(ship) for ship in view.ships},
    }


def status(view: View) -> list[Table]:
    if not view.ships:
        return []
    columns = tuple(Message(f"hexfleet.field.{column}") for column in _COLUMNS)
    return [Table(message("hexfleet.status.title"), columns, tuple(map(_row, view.ships)))]


def strength(view: View) -> dict[str, float]:
    """Hull points in play."""
    return {seat.name: sum(ship.hull for ship in view.fleet(seat.name)) for seat in view.seats}


def _figures(ship: Ship) -> dict[str, Any]:
    return {
        "id": ship.id,
        "seat": ship.seat,
        "class": ship.ship_class,
        "hex": ship.hex,
        "facing": ship.facing,
        "hull": ship.hull,
        "energy": ship.profile.energy,
        "max_move": ship.profile.max_move,
        "banks": list(ship.profile.banks),
        "tubes": ship.profile.tubes,
        "destroyed": ship.fate == "destroyed",
        "withdrawn": ship.fate == "withdrawn",
        "shields": dict(zip(SIDES, ship.shields, strict=True)),
    }


def _row(ship: Ship) -> Row:
    profile = ship.profile
    who = (ship.name, ship.seat, class_name(ship.ship_class))
    hull = f"{ship.hull}/{profile.hull}"
    if not ship.in_play:
        fate = Message(f"hexfleet.fate.{ship.fate}")
        return Row((*who, fate, hull, "", "", "", ""), ship.seat, is_out=True)
    place = message("hexfleet.status.position", hex=ship.hex, facing=FACING_NAMES[ship.facing])
    shields = "/".join(map(str, ship.shields))
    weapons = message("hexfleet.status.weapons", banks=len(profile.banks), tubes=profile.tubes)
    return Row((*who, place, hull, shields, profile.energy, profile.max_move, weapons), ship.seat)
