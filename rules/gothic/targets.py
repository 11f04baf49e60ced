"""From a list of wishes to the piece that is shot at, chased or raided (G7)."""

import math
from collections.abc import Callable, Iterable, Sequence

from rules.gothic.battle import Battle
from rules.gothic.geometry import Quadrant, distance
from rules.gothic.orders import Target
from rules.gothic.state import Ordnance, Ship
from rules.gothic.terms import name_of
from rules.phrases import Message, message

Mark = Ship | Ordnance
"""Whatever can be a target."""

Obstacle = Callable[[Mark], Message | None]
"""Why a piece cannot be the target, or None if it can."""


def find(
    battle: Battle,
    seeker: Mark,
    target: Target,
    suits: Callable[[Mark], object],
    reach: float = math.inf,
) -> Mark | None:
    """The piece that is meant, if it is still there. The nearest is the nearest that suits.

    ``reach`` only saves work: it promises that nothing further away would suit.
    """
    if target.kind == "ship":
        ship = battle.ships.get(target.id)
        return ship if ship and ship.is_target else None
    if target.kind == "ordnance":
        return battle.ordnance.get(target.id)
    rivals: Iterable[Mark]
    if target.kind == "nearest":
        rivals = battle.enemies_of(seeker)
    else:
        rivals = (each for each in battle.ordnance.values() if battle.are_enemies(seeker, each))
    origin = seeker.at
    near = [each for each in rivals if math.dist(origin, each.at) < reach + 1]
    near.sort(key=lambda each: (distance(origin, each.at), each.id))
    return next(filter(suits, near), None)


def choose(
    battle: Battle, seeker: Mark, targets: Sequence[Target], obstacle: Obstacle
) -> tuple[Mark | None, tuple[Message, ...]]:
    """The first target that will do, and why each one before it would not."""
    reasons: list[Message] = []
    for target in targets:
        mark = find(battle, seeker, target, lambda each: obstacle(each) is None)
        reason = why_missing(battle, target) if mark is None else obstacle(mark)
        if reason is None:
            return mark, tuple(reasons)
        reasons.append(reason)
    return None, tuple(reasons)


def why_missing(battle: Battle, target: Target) -> Message:
    if target.kind == "nearest":
        return message("gothic.why.no_enemy")
    if target.kind == "nearest_ordnance":
        return message("gothic.why.no_ordnance")
    if target.kind == "ship" and target.id in battle.ships:
        return because("gothic.why.gone", battle.ships[target.id])
    return message("gothic.why.vanished")


def because(code: str, mark: Mark) -> Message:
    return message(code, target=name_of(mark))


def out_of_arc(mark: Mark, quadrants: Sequence[Quadrant]) -> Message:
    quadrant = message(f"gothic.quadrant.{quadrants[0]}")
    return message("gothic.why.out_of_arc", target=name_of(mark), quadrant=quadrant)
