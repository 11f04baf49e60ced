"""The default commander."""

from functools import partial

from rules.hexfleet.flight import plan_flight
from rules.hexfleet.hexes import Cell, Pose, arcs, distance, side_towards
from rules.hexfleet.orders import Attack, Energy, Orders, ShipOrders
from rules.hexfleet.routes import Path, cheapest_routes, moves_along, reachable
from rules.hexfleet.state import Ship, Situation
from rules.hexfleet.view import View
from rules.hexfleet.weapons import cost_of, mounts, volley

# What a pose is worth, in tenths of a point of expected damage.
_PER_MOVEMENT_POINT = -7
_PER_HEX_AWAY = -9
_BOW_ON = 15

_FARTHEST_LOOK = 6


def command(view: View) -> Orders:
    """Each ship closes on a near, weak enemy, and puts its spare energy in the shield facing it."""
    situation = view.situation()
    enemies = view.enemies()
    if not enemies:
        return Orders()
    routes = _declared_routes(view, situation)
    claimed = {ship.cell for ship in view.ships if ship.in_play}
    orders = []
    for ship in view.fleet(view.seat):
        _, _, target = min(
            (4 * distance(ship.cell, enemy.cell) + enemy.hull, number, enemy)
            for number, enemy in enumerate(enemies)
        )
        claimed.discard(ship.cell)
        end, path = _best_pose(situation, ship, target, claimed)
        claimed.add(end[:2])
        # The target is likeliest to fire from the nearest point of its declared route.
        places = (pose[:2] for pose in routes.get(target.id, ()) if pose[:2] != end[:2])
        threat = min(places, key=partial(distance, end), default=target.cell)
        orders.append(_engage(situation, ship, target, path, threat))
    return Orders(tuple(orders))


def _declared_routes(view: View, situation: Situation) -> dict[str, Path]:
    return {
        each.ship: route.poses
        for orders in view.declared.values()
        for each in orders.ships
        if each.ship in situation.ships
        for route in cheapest_routes(view.board, situation.ships[each.ship].pose, each.moves)[:1]
    }


def _best_pose(
    situation: Situation, ship: Ship, target: Ship, claimed: set[Cell]
) -> tuple[Pose, Path]:
    ready = mounts(ship.profile)
    energy = ship.profile.energy
    aim = target.cell

    def worth(option: tuple[Pose, Path]) -> int:
        pose, path = option
        return (
            volley(ready, (), pose, aim, energy - len(path), situation.rules).tenths
            + _PER_MOVEMENT_POINT * len(path)
            + _PER_HEX_AWAY * distance(pose, aim)
            + _BOW_ON * ("bow" in arcs(pose, aim))
        )

    points = min(ship.profile.max_move, energy, _FARTHEST_LOOK)
    options = reachable(situation.board, ship.pose, points).items()
    free = (option for option in options if option[0][:2] not in claimed)
    return max(free, key=worth, default=(ship.pose, ()))


def _engage(situation: Situation, ship: Ship, target: Ship, path: Path, threat: Cell) -> ShipOrders:
    profile = ship.profile
    steps = (*moves_along(ship.pose, path), Attack(target.id, when="best"))
    left = profile.energy - len(path)
    flight = plan_flight(situation, ship, ShipOrders(ship=ship.id, steps=steps), len(path), left)
    weapons = flight.energy_needed
    if not weapons:
        # An enemy that acts first may yet come into reach.
        weapons = min(left // 2, cost_of([m for m in mounts(profile) if m.arc == "bow"]))
    shields = left - weapons
    side = side_towards(flight.route.poses[-1], threat)
    facing = {str(side): min(shields, profile.shield_max // situation.rules.shield_points)}
    energy = Energy(movement=len(path), weapons=weapons, shields=shields, **facing)
    return ShipOrders(ship=ship.id, energy=energy, steps=steps)
