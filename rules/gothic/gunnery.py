"""Which guns bear on a target, and the dice that they get (G3, G15, G16)."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import Struct

from rules.gothic.damage import LANCE_TO_HIT
from rules.gothic.geometry import Quadrant, distance, quadrants_towards
from rules.gothic.orders import Fire
from rules.gothic.profiles import GUNS, MOUNT_ARC, Weapon
from rules.gothic.state import Ordnance, Ship, halved

GUNNERY_TABLE: Final = {
    1: (1, 1, 1, 0, 0),
    2: (2, 1, 1, 1, 0),
    3: (3, 2, 2, 1, 1),
    4: (4, 3, 2, 1, 1),
    5: (5, 4, 3, 2, 1),
    6: (5, 4, 3, 2, 1),
    7: (6, 5, 4, 2, 1),
    8: (7, 6, 4, 3, 2),
    9: (8, 6, 5, 3, 2),
    10: (9, 7, 5, 4, 2),
    11: (10, 8, 6, 4, 2),
    12: (11, 8, 6, 4, 2),
    13: (12, 9, 7, 5, 3),
    14: (13, 10, 7, 5, 3),
    15: (14, 11, 8, 5, 3),
    16: (14, 11, 8, 6, 3),
    17: (15, 12, 9, 6, 3),
    18: (16, 13, 9, 6, 4),
    19: (17, 13, 10, 7, 4),
    20: (18, 14, 10, 7, 4),
}
"""Dice by firepower, in columns 1 to 5."""

CLOSE_RANGE: Final = 15
LONG_RANGE: Final = 30
ORDNANCE_TO_HIT: Final = 6

_ASPECTS = {"front": "closing", "rear": "moving_away", "left": "abeam", "right": "abeam"}
_CAPITAL_COLUMNS = {"closing": 2, "moving_away": 3, "abeam": 4}


class Aim(Struct, frozen=True, kw_only=True):
    """The dice of one volley and the face that each needs; for batteries, how they came about."""

    strength: int
    dice: int
    need: int
    aspect: str = ""
    column: int = 0
    shift: int = 0
    """The part of the column that is due to the two profiles."""


def gunnery_dice(firepower: int, column: int) -> int:
    twenties, rest = divmod(firepower, 20)
    dice = twenties * GUNNERY_TABLE[20][column - 1]
    return dice + GUNNERY_TABLE[rest][column - 1] if rest else dice


def weapons_for(ship: Ship, fire: Fire) -> list[int]:
    """The indexes of the weapons that an order names.

    A side on which no such weapon is mounted means those that can fire to that side. If none
    can, as with "port batteries and lances" on a ship whose lances are in the prow, the side is
    taken not to be about that kind of weapon.
    """
    kinds = GUNS if fire.weapon == "guns" else (fire.weapon,)
    weapons = ship.profile.weapons
    named = [index for index, each in enumerate(weapons) if each.kind in kinds]
    if fire.mount is None:
        return named
    return (
        [index for index in named if weapons[index].mount == fire.mount]
        or [index for index in named if MOUNT_ARC.get(fire.mount) in weapons[index].arcs]
        or ([] if fire.weapon == "guns" else named)
    )


def in_arc(weapon: Weapon, quadrants: Iterable[Quadrant]) -> bool:
    return not set(quadrants).isdisjoint(weapon.arcs)


def keeps_range_secret(ship: Ship, other: Ship | Ordnance) -> bool:
    """Whether the range between these two is one that a nova cannon may have to guess (G17)."""
    if aims_nova_at(ship, other):
        return True
    return isinstance(other, Ship) and aims_nova_at(other, ship)


def aims_nova_at(ship: Ship, other: Ship | Ordnance) -> bool:
    """Whether the other lies in the arc of a nova cannon of the ship's."""
    cannons = [each for each in ship.profile.weapons if each.kind == "nova_cannon"]
    if not cannons:
        return False
    quadrants = quadrants_towards(ship.at, ship.heading, other.at)
    return any(in_arc(each, quadrants) for each in cannons)


def aim(ship: Ship, weapons: Sequence[Weapon], target: Ship | Ordnance) -> Aim:
    """A volley of lances, or of batteries."""
    if weapons[0].kind == "lance":
        strength = sum(map(ship.strength, weapons))
        return Aim(strength=strength, dice=strength, need=LANCE_TO_HIT)
    firepower = halved(sum(weapon.strength for weapon in weapons), len(ship.halvings))
    reach = distance(ship.at, target.at)
    shift = ship.profile.shooter_shift
    if isinstance(target, Ship):
        shift += target.profile.target_shift
    shifts = shift + (reach > LONG_RANGE) - (reach <= CLOSE_RANGE)
    choices = []
    for aspect, column, need in _columns(ship, target):
        column = max(1, min(5, column + shifts))
        dice = gunnery_dice(firepower, column)
        choices.append(
            Aim(strength=firepower, dice=dice, need=need, aspect=aspect, column=column, shift=shift)
        )
    # On a border the better quadrant is the one that promises more hits (G3).
    return max(choices, key=lambda each: (each.dice * (7 - each.need), -each.column))


def _columns(ship: Ship, target: Ship | Ordnance) -> list[tuple[str, int, int]]:
    if not isinstance(target, Ship):
        return [("ordnance", 5, ORDNANCE_TO_HIT)]
    columns = []
    for face in quadrants_towards(target.at, target.heading, ship.at):
        aspect, need = _ASPECTS[face], target.profile.armour.on(face)
        if target.profile.type == "station" or not target.moved:
            columns.append(("stationary", 1, need))
        elif target.profile.type == "escort":
            columns.append((f"escort_{aspect}", _CAPITAL_COLUMNS[aspect] + 1, need))
        else:
            columns.append((aspect, _CAPITAL_COLUMNS[aspect], need))
    return columns


def expected_damage(aims: Iterable[Aim], shields: int, *, rerolls: bool) -> float:
    """The mean number of hits that get past the shields (G9)."""
    mean = 0.0
    # Only the chances of fewer hits than there are shields are needed.
    chances = [float(hits == 0) for hits in range(shields)]
    for each in aims:
        miss = ((each.need - 1) / 6) ** (2 if rerolls else 1)
        hit = 1 - miss
        mean += each.dice * hit
        for _ in range(each.dice):
            one_fewer = 0.0
            for hits, chance in enumerate(chances):
                chances[hits] = chance * miss + one_fewer * hit
                one_fewer = chance
    return mean - shields + sum(chance * (shields - hits) for hits, chance in enumerate(chances))
