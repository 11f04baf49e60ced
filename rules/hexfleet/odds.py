"""What a seat's attacks may bring: exact chances for the shots that its orders plan.

Targets are taken to stay where they are, behind the shields that they have declared. One that has
not declared yet has all its energy in shields. Every planned shot is counted as fired, so weapons
that an early kill would free for another target add nothing. Each ship is flown once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from rules.hexfleet.flight import plan_flight
from rules.hexfleet.hexes import FACINGS, SIDES, Side, distance, hex_name, side_towards
from rules.hexfleet.orders import Orders
from rules.hexfleet.state import Ship, Situation
from rules.hexfleet.turn import raise_all_shields
from rules.hexfleet.view import View
from rules.hexfleet.weapons import D10, to_hit
from rules.phrases import message
from rules.ruleset import Odds

_Spread = Mapping[int, float]
"""The chance of each amount of damage."""


def odds(view: View, orders: Orders) -> list[Odds]:
    targets = dict.fromkeys(attack.target for each in orders.ships for attack in each.attacks)
    if not targets:
        return []
    situation = view.situation()
    shots = _planned_shots(situation, view, orders)
    found = []
    for id_ in targets:
        target = situation.ships[id_]
        damage = _total(_through_shields(target, shots), target.hull)
        average = sum(amount * chance for amount, chance in damage.items())
        breach = min(1.0, sum(chance for amount, chance in damage.items() if amount))
        kill = min(1.0, damage.get(target.hull, 0.0))
        found += [
            Odds(message("hexfleet.odds.damage", target=target.name), "average", average),
            Odds(message("hexfleet.odds.breach", target=target.name), "chance", breach),
            Odds(message("hexfleet.odds.kill", target=target.name), "chance", kill),
        ]
    return found


def _planned_shots(
    situation: Situation, view: View, orders: Orders
) -> dict[tuple[str, Side], list[_Spread]]:
    """Raise the shields, fly the ships, and list each weapon fired by target and shield struck."""
    splits = raise_all_shields(situation, {**view.declared, view.seat or "": orders})
    shots: dict[tuple[str, Side], list[_Spread]] = defaultdict(list)
    for each in orders.ships:
        ship, split = situation.ships[each.ship], splits[each.ship]
        flight = plan_flight(situation, ship, each, split.points, split.weapons)
        for shot in flight.shots:
            pose = flight.route.poses[shot.chance]
            target = situation.ships[shot.target]
            for mount in shot.firing:
                needed = to_hit(mount, distance(pose, target.cell), view.rules)
                hit = max(0, D10 + 1 - needed) / D10
                spread = {0: 1 - hit, mount.weapon.damage: hit} if mount.weapon.damage else {0: 1.0}
                shots[target.id, side_towards(target.pose, pose)].append(spread)
        end = flight.route.poses[flight.stop]
        ship = replace(ship, hex=hex_name(end), facing=FACINGS[end[2]])
        situation.put(replace(ship, fate="withdrawn") if each.withdraw else ship)
    return shots


def _through_shields(
    target: Ship, shots: Mapping[tuple[str, Side], list[_Spread]]
) -> Iterator[_Spread]:
    """The damage that each shield lets through to the hull (H19)."""
    for side, shield in zip(SIDES, target.shields, strict=True):
        through: dict[int, float] = defaultdict(float)
        for amount, chance in _total(
            shots.get((target.id, side), ()), shield + target.hull
        ).items():
            through[max(0, amount - shield)] += chance
        yield through


def _total(spreads: Iterable[_Spread], most: int) -> _Spread:
    """The sum of independent amounts. Any sum above ``most`` counts as ``most``."""
    total: _Spread = {0: 1.0}
    for spread in spreads:
        sums: dict[int, float] = defaultdict(float)
        for added, chance in spread.items():
            for amount, so_far in total.items():
                sums[min(most, amount + added)] += so_far * chance
        total = sums
    return total
