"""How a ship's energy is split, and the shields that it raises (H6-H9)."""

from msgspec import Struct

from rules.hexfleet.flight import plan_flight
from rules.hexfleet.orders import Energy, ShipOrders
from rules.hexfleet.routes import cheapest_routes
from rules.hexfleet.state import Shields, Ship, Situation


class Split(Struct, frozen=True):
    movement: int
    weapons: int
    shields: int
    points: int
    """The movement points bought."""
    raised: Shields
    unspent: int


def movement_points(ship: Ship, energy: Energy) -> int:
    """The most movement points that a split leaves the ship."""
    free = ship.profile.energy - energy.assigned
    return max(0, min(ship.profile.max_move, free if energy.movement is None else energy.movement))


def split_energy(situation: Situation, ship: Ship, orders: ShipOrders) -> Split:
    """The split as ordered, with any part that was left out worked out as the board stands."""
    given = orders.energy
    movement, weapons = given.movement or 0, given.weapons or 0
    free = max(0, ship.profile.energy - given.assigned)
    if given.movement is None:
        routes = cheapest_routes(situation.board, ship.pose, orders.moves)
        movement = min(free, routes[0].cost if routes else 0)
        free -= movement
    if None in (given.movement, given.weapons) and orders.attacks:
        pool = free if given.weapons is None else weapons
        flight = plan_flight(situation, ship, orders, movement_points(ship, given), pool)
        if given.movement is None:
            waiting = min(free, max(0, flight.movement_needed - movement))
            movement += waiting
            free -= waiting
        if given.weapons is None:
            weapons = min(free, flight.energy_needed)
            free -= weapons
    shields = sum(given.sides) + free if given.shields is None else given.shields
    rate = situation.rules.shield_points
    raised = _raise_shields(shields, given.sides, rate, ship.profile.shield_max)
    points = min(movement, ship.profile.max_move)
    unspent = ship.profile.energy - points - weapons - (sum(raised) + rate - 1) // rate
    return Split(movement, weapons, shields, points, raised, unspent)


def _raise_shields(energy: int, sides: Shields, rate: int, most: int) -> Shields:
    """Each side's own energy first, then the other points dealt round from the bow (H8)."""
    points = [min(most, side * rate) for side in sides]
    left = (energy - sum(sides)) * rate
    while left > 0 and (weak := [side for side in range(4) if points[side] < most]):
        rounds = max(1, min(left // len(weak), *(most - points[side] for side in weak)))
        for side in weak[:left]:
            points[side] += rounds
            left -= rounds
    return points[0], points[1], points[2], points[3]
