"""What a GM may correct: any ship's place and figures, and the house rules."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.dice import Dice
from rules.entries import Entry
from rules.events import EVERYONE, Audience, event
from rules.fields import HOUSE_RULES, Edit, Field, Option, Piece, Setting
from rules.hexfleet.advantage import roll_advantage
from rules.hexfleet.hexes import FACINGS, SIDES, hex_name
from rules.hexfleet.profiles import MAX_FIGURE, read_profile, standard_ship
from rules.hexfleet.setup import read_hex, refuse_clashes
from rules.hexfleet.state import MAX_MOVE, MAX_SHIPS, MAX_TUBES, Advantage, HouseRules, Ship, State
from rules.hexfleet.terms import FACING_NAMES, SIDE_NAMES
from rules.hexfleet.victory import is_over, outcome, owners_in_play, verdict
from rules.hexfleet.view import View
from rules.phrases import Message, Value, message
from rules.ruleset import Result

_FATES = ("in_play", "withdrawn", "destroyed")
_WEAPON_FIGURES = ("cost", "range", "damage")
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
        return replace(state, rules=msgspec.convert(edit.values, HouseRules))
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
    figures: dict[str, Any] = dict(values)
    figures["hull"] = figures["full_hull"]
    for weapon in ("phaser", "torpedo"):
        figures[weapon] = {figure: values[f"{weapon}_{figure}"] for figure in _WEAPON_FIGURES}
    entry = Entry({key: values[key] for key in ("name", "hex", "seat", "facing", "hull", "fate")})
    hull = entry["hull"].integer()
    fate = entry["fate"].choice(_FATES)
    if not hull and ship.fate == "destroyed" != fate:
        entry["hull"].refuse("hexfleet.edit.needs_hull")
    elif not hull:
        fate = "destroyed"
    elif ship.fate == fate == "destroyed":
        # Giving a wreck some hull brings it back.
        fate = "in_play"
    ship = replace(
        ship,
        name=entry["name"].text(),
        seat=entry["seat"].choice(seat.name for seat in state.seats),
        hex=read_hex(entry["hex"], state.board),
        facing=entry["facing"].choice(FACINGS),
        hull=0 if fate == "destroyed" else hull,
        fate=fate,
        profile=read_profile(Entry(figures), ship.profile),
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
    profile = ship.profile
    sides = tuple(Option(side, SIDE_NAMES[side]) for side in SIDES)
    return (
        Field(key="name", label=_label("name"), kind="text", value=ship.name),
        _choice("seat", ship.seat, {seat.name: seat.name for seat in view.seats}),
        Field(key="hex", label=_label("hex"), kind="text", value=ship.hex),
        _choice("facing", ship.facing, {facing: FACING_NAMES[facing] for facing in FACINGS}),
        _choice("fate", ship.fate, {fate: Message(f"hexfleet.fate.{fate}") for fate in _FATES}),
        replace(_figure("hull", ship.hull), capped_by="full_hull"),
        _figure("full_hull", profile.hull, low=1),
        _figure("energy", profile.energy),
        _figure("max_move", profile.max_move, high=MAX_MOVE),
        _figure("shield_max", profile.shield_max),
        Field(
            key="banks", label=_label("banks"), kind="choices", value=profile.banks, options=sides
        ),
        *(_figure(f"phaser_{key}", getattr(profile.phaser, key)) for key in _WEAPON_FIGURES),
        _figure("tubes", profile.tubes, high=MAX_TUBES),
        *(_figure(f"torpedo_{key}", getattr(profile.torpedo, key)) for key in _WEAPON_FIGURES),
    )


def _label(key: str) -> Message:
    return Message(f"hexfleet.field.{key}")


def _figure(key: str, value: int, low: int = 0, high: int = MAX_FIGURE) -> Field:
    return Field(key=key, label=_label(key), kind="integer", value=value, low=low, high=high)


def _choice(key: str, value: str, labels: Mapping[str, Value]) -> Field:
    options = tuple(Option(option, label) for option, label in labels.items())
    return Field(key=key, label=_label(key), kind="choice", value=value, options=options)
