"""Which weapons fire in an attack, and what they need to hit (H16-H18)."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec import Struct

from rules.hexfleet.hexes import Cell, Pose, Side, arcs, distance
from rules.hexfleet.orders import Battery
from rules.hexfleet.state import HouseRules, Profile, Weapon

D10 = 10


class Mount(Struct, frozen=True, cache_hash=True):
    """A phaser bank or a torpedo tube. Its ``id`` names its dice."""

    id: str
    arc: Side
    weapon: Weapon
    is_torpedo: bool = False


@lru_cache(maxsize=256)
def mounts(profile: Profile) -> tuple[Mount, ...]:
    """A ship's working weapons, phasers first."""
    banks = [Mount(side, side, profile.phaser) for side in profile.banks]
    tubes = [Mount(f"tube{n + 1}", "bow", profile.torpedo, True) for n in range(profile.tubes)]
    return (*banks, *tubes)


def is_named(mount: Mount, batteries: Collection[Battery]) -> bool:
    if not batteries:
        return True
    if mount.is_torpedo:
        return "torpedo" in batteries or "torpedoes" in batteries
    is_broadside = mount.arc in ("port", "starboard") and "broadside" in batteries
    return is_broadside or mount.arc in batteries or "phasers" in batteries


class Volley(Struct, frozen=True):
    firing: tuple[Mount, ...]
    tenths: int
    """Expected damage before shields, times ten, so that ties are exact."""


def volley(
    ready: tuple[Mount, ...],
    batteries: tuple[Battery, ...],
    pose: Pose,
    target: Cell,
    energy: int,
    rules: HouseRules,
) -> Volley:
    """Those of the ready weapons that are named, reach the target and can be paid for."""
    named = frozenset(batteries)
    return _volley(ready, named, distance(pose, target), arcs(pose, target), energy, rules)


@lru_cache(maxsize=4096)
def _volley(
    ready: tuple[Mount, ...],
    batteries: frozenset[Battery],
    hexes: int,
    bearing_arcs: tuple[Side, ...],
    energy: int,
    rules: HouseRules,
) -> Volley:
    """Every hex of every route is weighed for every ship, and most are alike in range and arcs."""
    firing = []
    tenths = 0
    for mount in ready:
        weapon = mount.weapon
        if mount.arc not in bearing_arcs or hexes > weapon.range or weapon.cost > energy:
            continue
        if is_named(mount, batteries):
            energy -= weapon.cost
            firing.append(mount)
            tenths += max(0, D10 + 1 - to_hit(mount, hexes, rules)) * weapon.damage
            if mount.is_torpedo and batteries and "torpedoes" not in batteries:
                break
    return Volley(tuple(firing), tenths)


def cost_of(firing: Sequence[Mount]) -> int:
    return sum(mount.weapon.cost for mount in firing)


def to_hit(mount: Mount, hexes: int, rules: HouseRules) -> int:
    """The lowest face of a d10 that hits."""
    return rules.torpedo_to_hit if mount.is_torpedo else hexes + 1
