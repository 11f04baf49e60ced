"""Retreat, pursuit and the end of the battle (A13 to A15)."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from rules.army.orders import Losses, Orders
from rules.army.profiles import profile_data
from rules.army.state import Army, State, Unit
from rules.dice import Dice
from rules.events import EVERYONE, Event, event
from rules.ruleset import Over, Result, Survivor

PURSUIT_DIE = 10
PURSUIT_FACTOR = 5
QUIET_ROUNDS = 3

Ending = Literal["victory", "nobody_left", "stalemate", "turn_limit"]


def has_lost(units: Sequence[Unit], losses: Losses) -> bool:
    """Whether one seat's units have taken these losses."""
    destroyed = sum(unit.durability == 0 for unit in units)
    match losses.measure:
        case "units":
            return destroyed >= losses.amount
        case "percent_of_units":
            return destroyed * 100 >= losses.amount * len(units)
        case "percent_of_durability":
            start = sum(unit.start for unit in units)
            return (start - sum(unit.durability for unit in units)) * 100 >= losses.amount * start


def standing_retreat(army: Army, orders: Orders) -> Losses | None:
    """The seat's standing order to retreat, once this post has changed it."""
    return None if orders.retreat_at == "never" else orders.retreat_at or army.retreat_at


def retreats(army: Army, units: Sequence[Unit], orders: Orders, round_: int) -> bool:
    """A seat's answer in the finale. Its standing order answers if the post does not (A13)."""
    if round_ < 2 or not army.can_retreat:
        return False
    if orders.finale or orders.commands_units:
        return orders.finale == "retreat"
    losses = standing_retreat(army, orders)
    return losses is not None and has_lost(units, losses)


def withdraw(state: State, seats: Sequence[str], dice: Dice) -> Result[State]:
    """Take these seats off the field. They are pursued if any enemy stays (A14)."""
    staying = {unit.side for unit in state.units if unit.is_fighting and unit.seat not in seats}
    events = []
    damage = {}
    for side in (0, 1):
        leaving = tuple(a.seat for a in state.armies if a.side == side and a.seat in seats)
        for seat in leaving:
            events.append(
                event("army.retreat", EVERYONE, level="summary", rule="A13", by=seat, seat=seat)
            )
        if leaving and 1 - side in staying:
            roll = dice.roll("pursuit", side, sides=PURSUIT_DIE)
            damage[side] = roll.total * PURSUIT_FACTOR
            events.append(
                event(
                    "army.pursuit.hit",
                    EVERYONE,
                    rule="A14",
                    rolls=(roll,),
                    seats=leaving,
                    face=roll.total,
                    factor=PURSUIT_FACTOR,
                    damage=damage[side],
                )
            )
        elif leaving:
            events.append(event("army.pursuit.none", EVERYONE, rule="A14", seats=leaving))
    units = []
    for unit in state.units:
        if unit.seat in seats and unit.is_fighting:
            left = max(0, unit.durability - damage.get(unit.side, 0))
            events.append(loss_event(unit, left, "army.loss.escapes"))
            unit = replace(unit, durability=left, withdrawn=left > 0)
        units.append(unit)
    return Result(replace(state, units=tuple(units)), tuple(events))


def loss_event(unit: Unit, left: int, code: str = "army.loss.damaged") -> Event:
    return event(
        code if left else "army.loss.destroyed",
        EVERYONE,
        rule="" if left else "A1",
        by=unit.seat,
        unit=unit.name,
        before=unit.durability,
        after=left,
        unit_id=unit.id,
    )


def ending(state: State) -> Ending | None:
    """Why the battle is over, if it is."""
    sides = _sides_in_play(state)
    if len(sides) < 2:
        return "victory" if sides else "nobody_left"
    if state.quiet_rounds >= QUIET_ROUNDS:
        return "stalemate"
    return "turn_limit" if 0 < state.rules.turn_limit < state.round else None


def winners(state: State) -> tuple[str, ...]:
    """Every seat of the only side that is left on the field."""
    sides = _sides_in_play(state)
    return tuple(army.seat for army in state.armies if sides == {army.side})


def _sides_in_play(state: State) -> set[int]:
    return {unit.side for unit in state.units if unit.is_fighting}


def outcome(state: State) -> Over:
    survivors = tuple(
        Survivor(
            id=unit.id,
            name=unit.name,
            seat=unit.seat,
            types=(unit.type,),
            figures=profile_data(unit.profile),
            start=unit.start,
            left=unit.durability,
            full=unit.profile.durability,
            fate="withdrawn" if unit.withdrawn else "in_play",
        )
        for unit in state.units
        if unit.durability
    )
    return Over(winners=winners(state), survivors=survivors)


def ending_events(state: State) -> Iterator[Event]:
    if reason := ending(state):
        yield event(
            f"army.end.{reason}", EVERYONE, level="summary", rule="A15", seats=winners(state)
        )
