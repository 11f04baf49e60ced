"""What a GM may correct: any ship's place and figures, and the house rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.dice import Dice
from rules.entries import Entry
from rules.events import EVERYONE, Audience, event
from rules.fields import HOUSE_RULES, Edit, Field, Option, Piece, Setting
from rules.figures.editing import corrected, fields_of
from rules.hexfleet.advantage import roll_advantage
from rules.hexfleet.hexes import hex_name
from rules.hexfleet.profiles import standard_ship
from rules.hexfleet.setup import read_hex, refuse_clashes
from rules.hexfleet.state import MAX_SHIPS, Advantage, Ship, State
from rules.hexfleet.victory import is_over, outcome, owners_in_play, verdict
from rules.hexfleet.view import View
from rules.phrases import Message, message
from rules.ruleset import Result

_BELOW_ANY_ROLL = (0,)


def pieces(view: View) -> list[Piece]:
    audience: Audience = tuple(s.name for s in view.seats) if view.holds_secrets else EVERYONE
    blank = standard_ship("", "", view.seats[0].name, _free_hex(view))
    return [
        Piece(
            kind="ship",
            id=ship.id,
            name=ship.name or message("hexfleet.field.ship"),
            fields=_fields(view, ship),
            audience=audience,
            seat=ship.seat if ship.id else None,
        )
        for ship in (*view.ships, blank)
    ]


def amend(state: State, edit: Edit, dice: Dice) -> Result[State]:
    after = _edited(state, edit)
    if is_over(after):
        is_news = not is_over(state) or outcome(state).winners != outcome(after).winners
        # Another edit may bring the open turn back, with the rolls that were published for it.
        advantage = after.advantage if edit.when == "before" else ()
        return Result(replace(after, advantage=advantage), (verdict(after),) if is_news else ())
    if not after.advantage and edit.when == "after":
        return roll_advantage(after, dice)
    playing = owners_in_play(after)
    unrolled = playing - {each.seat for each in after.advantage}
    late = [seat.name for seat in after.seats if seat.name in unrolled]
    advantage = (
        *(Advantage(seat, _BELOW_ANY_ROLL) for seat in late),
        *(each for each in after.advantage if each.seat in playing or edit.when == "before"),
    )
    events = (
        event("hexfleet.edit.declares_first", EVERYONE, rule="H4", by=seat, seat=seat)
        for seat in late
    )
    return Result(replace(after, advantage=advantage), tuple(events))


def _edited(state: State, edit: Edit) -> State:
    if edit.kind == HOUSE_RULES:
        return replace(state, rules=corrected(state.rules, Entry(edit.values)))
    if edit.action == "remove":
        return replace(state, ships=tuple(ship for ship in state.ships if ship.id != edit.id))
    if edit.action == "add":
        made = state.ships_made + 1
        ship = _read_ship(state, standard_ship(f"s{made}", "", ""), edit.values)
        ship = replace(ship, starting_hull=ship.hull)
        return replace(state, ships=(*state.ships, ship), ships_made=made)
    ships = (_read_ship(state, s, edit.values) if s.id == edit.id else s for s in state.ships)
    return replace(state, ships=tuple(ships))


def _read_ship(state: State, ship: Ship, values: Mapping[str, Setting]) -> Ship:
    entry = Entry(values)
    edited = corrected(ship, entry)
    hull, fate = edited.hull, edited.fate
    if not hull and ship.fate == "destroyed" != fate:
        entry["hull"].refuse("hexfleet.edit.needs_hull")
    elif not hull:
        fate = "destroyed"
    elif ship.fate == fate == "destroyed":
        # Giving a wreck some hull brings it back.
        fate = "in_play"
    ship = replace(
        edited,
        name=entry["name"].text(),
        seat=entry["seat"].choice(seat.name for seat in state.seats),
        hex=read_hex(entry["hex"], state.board),
        hull=0 if fate == "destroyed" else hull,
        fate=fate,
    )
    others = [other for other in state.ships if other.id != ship.id]
    refuse_clashes(entry, ship, others)
    if len(others) >= MAX_SHIPS:
        entry.refuse("hexfleet.setup.too_many_ships", limit=MAX_SHIPS)
    entry.finish()
    return ship


def _free_hex(view: View) -> str:
    taken = {ship.cell for ship in view.ships if ship.in_play}
    cells = ((c + 1, r + 1) for r in range(view.board.rows) for c in range(view.board.columns))
    return next((hex_name(cell) for cell in cells if cell not in taken), "")


def _fields(view: View, ship: Ship) -> tuple[Field, ...]:
    seats = tuple(Option(seat.name, seat.name) for seat in view.seats)
    return (
        Field(key="name", label=_label("name"), kind="text", value=ship.name),
        Field(key="seat", label=_label("seat"), kind="choice", value=ship.seat, options=seats),
        Field(key="hex", label=_label("hex"), kind="text", value=ship.hex),
        *fields_of("hexfleet.field", ship),
    )


def _label(key: str) -> Message:
    return Message(f"hexfleet.field.{key}")
