"""What a GM may correct: units, an army's formation, and the house rules."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.army import victory
from rules.army.field import HOME_LINES, middle_column
from rules.army.profiles import Profile
from rules.army.setup import MAX_UNITS
from rules.army.state import Army, Cell, State, Unit
from rules.army.turn import awaiting, deploy, deployment_events
from rules.army.view import View
from rules.dice import Dice
from rules.entries import Entry
from rules.events import EVERYONE, Audience, Event, event
from rules.fields import HOUSE_RULES, Edit, Field, Option, Piece
from rules.figures.editing import corrected, fields_of
from rules.phrases import message
from rules.ruleset import Ask, Result

_PHRASES = "army.edit"
_BLANK = Unit(
    id="", name="", type="", seat="", side=0, profile=Profile(40), start=40, durability=40
)


def pieces(view: View) -> Sequence[Piece]:
    units = [
        Piece(
            kind="unit",
            id=unit.id,
            name=unit.name,
            fields=_unit_fields(view, unit),
            audience=_audience(view, unit.seat),
            seat=unit.seat,
        )
        for unit in view.units
    ]
    seats = tuple(Option(army.seat, army.seat) for army in view.armies)
    label = message("army.column.seat")
    owner = Field(key="seat", label=label, kind="choice", value=seats[0].key, options=seats)
    blank = Piece(
        kind="unit",
        id="",
        name=message("army.edit.new_unit"),
        fields=(owner, *_unit_fields(view, _BLANK)),
        audience=_audience(view, None),
    )
    return [*(_army_piece(view, army) for army in view.armies), *units, blank]


def amend(state: State, edit: Edit, dice: Dice) -> Result[State]:
    was = victory.ending(state), victory.winners(state)
    entry = Entry(edit.values)
    events: list[Event] = []
    if edit.kind == HOUSE_RULES:
        state = _with_house_rules(state, entry, events)
    elif edit.kind == "army":
        armies = (corrected(a, entry) if a.seat == edit.id else a for a in state.armies)
        state = replace(state, armies=tuple(armies))
    elif edit.action == "remove":
        units = tuple(unit for unit in state.units if unit.id != edit.id)
        state = replace(state, units=units, removed=(*state.removed, edit.id))
    else:
        state = _with_unit(state, edit, entry)
    if isinstance(ask := awaiting(state), Ask) and not ask.seats:
        # The last army that had a formation to choose is gone.
        state = deploy(state, {})
        events += deployment_events(state)
    if (victory.ending(state), victory.winners(state)) != was:
        events += victory.ending_events(state)
    return Result(state, tuple(events))


def _audience(view: View | State, seat: str | None) -> Audience:
    if view.round == 0:
        return (seat,) if seat else ()
    is_hidden = view.concealed and view.round == 1
    return tuple(army.seat for army in view.armies) if is_hidden else EVERYONE


def _army_piece(view: View, army: Army) -> Piece:
    return Piece(
        kind="army",
        id=army.seat,
        name=army.seat,
        fields=fields_of(_PHRASES, army),
        audience=_audience(view, army.seat),
        seat=army.seat,
        removable=False,
    )


def _unit_fields(view: View, unit: Unit) -> tuple[Field, ...]:
    if view.round == 0:
        figures = fields_of(_PHRASES, replace(unit, cell=None), without=("withdrawn",))
    else:
        figures = fields_of(_PHRASES, _placed(unit, view.rules.columns))
    return (
        _text("name", unit.name),
        _text("type", unit.type),
        *(replace(f, high=view.rules.columns) if f.key == "column" else f for f in figures),
    )


def _placed(unit: Unit, columns: int) -> Unit:
    return replace(unit, cell=unit.cell or Cell(middle_column(columns), HOME_LINES[0]))


def _text(key: str, value: str) -> Field:
    return Field(key=key, label=message(f"{_PHRASES}.{key}"), kind="text", value=value)


def _with_house_rules(state: State, entry: Entry, events: list[Event]) -> State:
    """Units beyond a narrowed field close in to its last column."""
    rules = corrected(state.rules, entry)
    units = []
    for unit in state.units:
        if unit.cell and unit.cell.column > rules.columns:
            unit = replace(unit, cell=Cell(rules.columns, unit.cell.line))
            if unit.is_fighting:
                events.append(
                    event(
                        "army.edit.closes_in",
                        _audience(state, unit.seat),
                        by=unit.seat,
                        unit=unit.name,
                        column=rules.columns,
                    )
                )
        units.append(unit)
    return replace(state, rules=rules, units=tuple(units))


def _with_unit(state: State, edit: Edit, entry: Entry) -> State:
    if edit.action == "add":
        unit = _recruit(state, entry)
    else:
        unit = next(unit for unit in state.units if unit.id == edit.id)
    others = [other for other in state.units if other.id != unit.id]
    name = entry["name"].text()
    if any(other.name.casefold() == name.casefold() for other in others):
        entry["name"].refuse("entry.name_taken", name=name)
    unit = corrected(_placed(unit, state.rules.columns) if state.round else unit, entry)
    type_name = entry["type"].text(name)
    unit = replace(
        unit,
        name=name,
        type=type_name,
        type_aliases=unit.type_aliases if type_name == unit.type else (),
        start=unit.durability if edit.action == "add" else unit.start,
        withdrawn=unit.withdrawn and unit.durability > 0,
    )
    entry.finish()
    if edit.action == "add":
        return replace(state, units=(*others, unit))
    return replace(state, units=tuple(unit if u.id == unit.id else u for u in state.units))


def _recruit(state: State, entry: Entry) -> Unit:
    seats = [army.seat for army in state.armies]
    index = seats.index(entry["seat"].choice(seats))
    army = state.armies[index]
    own = [unit.id for unit in state.units if unit.seat == army.seat]
    if len(own) >= MAX_UNITS:
        entry["seat"].refuse("army.setup.too_many_units", limit=MAX_UNITS)
    used = (each.partition("-") for each in (*own, *state.removed))
    numbers = [int(number) for seat, _, number in used if int(seat) == index + 1]
    id_ = f"{index + 1}-{max(numbers, default=0) + 1}"
    return replace(_BLANK, id=id_, seat=army.seat, side=army.side)
