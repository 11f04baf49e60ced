"""Retreat and pursuit (A13, A14)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.army.orders import Losses, Orders
from rules.army.state import Army, State, Unit
from rules.dice import Dice
from rules.events import EVERYONE, Event, event
from rules.ruleset import Result

PURSUIT_DIE = 10
PURSUIT_FACTOR = 5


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
