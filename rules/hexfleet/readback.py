"""Orders in plain words, a line a ship, which can be posted again as they are."""

from collections.abc import Callable, Iterator

from rules.hexfleet.hexes import SIDES
from rules.hexfleet.orders import Attack, Energy, Face, Forward, Go, Orders, ShipOrders, Step, Turn
from rules.hexfleet.terms import FACING_NAMES, SIDE_NAMES
from rules.hexfleet.view import View
from rules.notation import Names, load_vocabulary, name_index, written_name
from rules.phrases import Message, message

SEAT_MARK = "seat:"


def names_in(view: View) -> Names:
    """Ships by their ids, and seats by ``SEAT_MARK`` and their names."""
    ships = [(ship.id, ship.name, ship.aliases) for ship in view.ships]
    taken = {ship.name for ship in view.ships}
    # Where a ship has a seat's name, the name means the ship.
    seats = [(SEAT_MARK + s.name, s.name, s.aliases) for s in view.seats if s.name not in taken]
    return name_index(ships + seats)


def describe(view: View, orders: Orders, *, is_brief: bool = False) -> list[Message]:
    """A brief line does not say what a ship leaves undone, unless that is everything."""
    if not orders.ships:
        return [message("hexfleet.say.all_hold")]
    written = _writer(view)
    return [
        message("hexfleet.say.ship", ship=written(each.ship), parts=parts)
        for each in orders.ships
        for parts in [tuple(_parts(each, written, is_brief)) or (message("hexfleet.say.hold"),)]
    ]


def template(view: View, seat: str) -> list[Message]:
    written = _writer(view)
    return [message("hexfleet.say.template", ship=written(ship.id)) for ship in view.fleet(seat)]


def _writer(view: View) -> Callable[[str], str]:
    names = names_in(view)
    known = {ship.id: ship.name for ship in view.ships}
    vocabulary = load_vocabulary("hexfleet")
    return lambda id_: written_name(known[id_], vocabulary, names) if id_ in known else "?"


def _parts(orders: ShipOrders, written: Callable[[str], str], is_brief: bool) -> Iterator[Message]:
    if shares := tuple(_shares(orders.energy)):
        yield message("hexfleet.say.energy", shares=shares)
    if not (orders.moves or is_brief):
        yield message("hexfleet.say.hold")
    for step in orders.steps:
        yield _step(step, written)
    if not (orders.attacks or is_brief):
        yield message("hexfleet.say.hold_fire")
    if orders.withdraw:
        yield message("hexfleet.say.withdraw")


def _shares(energy: Energy) -> Iterator[Message]:
    if energy.movement is not None:
        yield message("hexfleet.say.movement", energy=energy.movement)
    if energy.weapons is not None:
        yield message("hexfleet.say.weapons", energy=energy.weapons)
    sides = tuple(
        message("hexfleet.say.side", side=SIDE_NAMES[side], energy=amount)
        for side, amount in zip(SIDES, energy.sides, strict=True)
        if amount
    )
    if energy.shields is not None:
        code = "hexfleet.say.shields_with_sides" if sides else "hexfleet.say.shields"
        yield message(code, energy=energy.shields, sides=sides)
    elif sides:
        yield message("hexfleet.say.only_sides", sides=sides)


def _step(step: Step, written: Callable[[str], str]) -> Message:
    match step:
        case Go():
            return message("hexfleet.say.go", hex=step.hex)
        case Forward():
            return message("hexfleet.say.forward", hexes=step.hexes)
        case Turn():
            return message(f"hexfleet.say.turn.{step.side}", degrees=step.degrees)
        case Face():
            return message("hexfleet.say.face", facing=FACING_NAMES[step.facing])
        case Attack():
            return _attack(step, written(step.target))
    return message("hexfleet.say.wait", points=step.points)


def _attack(attack: Attack, target: str) -> Message:
    batteries = tuple(Message(f"hexfleet.battery.{each}") for each in attack.weapons)
    weapons = batteries or (message("hexfleet.battery.any"),)
    if isinstance(attack.when, int):
        return message(
            "hexfleet.say.attack.after", target=target, weapons=weapons, points=attack.when
        )
    return message(f"hexfleet.say.attack.{attack.when}", target=target, weapons=weapons)
