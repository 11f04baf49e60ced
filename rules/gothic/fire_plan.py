"""Sharing a ship's guns out among its fire orders and their fallbacks (G7, G14)."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec import Struct

from rules.gothic.battle import Battle, applies
from rules.gothic.geometry import distance, quadrants_towards
from rules.gothic.gunnery import in_arc, keeps_range_secret, weapons_for
from rules.gothic.orders import NEAREST, Fire, Target
from rules.gothic.profiles import Weapon
from rules.gothic.state import Ship
from rules.gothic.targets import Mark, because, find, out_of_arc, why_missing
from rules.gothic.terms import fire_name, name_of, weapon_name
from rules.phrases import Message, message


class Volley(Struct):
    """All of a ship's batteries, or all of its lances, that fire at one target."""

    target: Mark
    kind: str
    weapons: list[int]
    passed_over: list[Message]
    """Why the targets that were named before this one would not do."""


class LostShot(Struct, frozen=True):
    weapons: Message
    reasons: tuple[Message, ...]


def plan_fire(
    battle: Battle, ship: Ship, orders: Sequence[Fire], free: Collection[int]
) -> tuple[list[Volley], list[LostShot]]:
    """Volleys for the weapons that are still ``free``, and the orders that come to nothing."""
    volleys: dict[tuple[bool, int, str], Volley] = {}
    lost = []
    unused = set(free)
    for fire in sorted(orders, key=lambda each: (each.mount is None, each.weapon == "guns")):
        indexes = [index for index in weapons_for(ship, fire) if index in unused]
        if not indexes:
            continue
        shots, reasons = _assign(battle, ship, fire, indexes)
        for index, mark, passed_over in shots:
            unused.remove(index)
            kind = ship.profile.weapons[index].kind
            key = (isinstance(mark, Ship), mark.id, kind)
            volleys.setdefault(key, Volley(mark, kind, [], passed_over)).weapons.append(index)
        if not shots and (reasons or fire.targets):
            lost.append(LostShot(fire_name(fire), tuple(reasons)))
        elif fire.mount and fire.targets:
            # A broadside that was named should not fall half silent without a word.
            idle = [ship.profile.weapons[index] for index in indexes if index in unused]
            for weapon in idle:
                why = _why_idle(ship, [weapon], shots[0][1])
                lost.append(LostShot(weapon_name(weapon.kind, weapon.mount), (why,)))
    return list(volleys.values()), lost


def _assign(
    battle: Battle, ship: Ship, fire: Fire, indexes: list[int]
) -> tuple[list[tuple[int, Mark, list[Message]]], list[Message]]:
    if not applies(fire.when, ship):
        return [], [message(f"gothic.why.only_if_{fire.when}")]
    weapons = ship.profile.weapons
    reach = max(weapons[index].range for index in indexes)
    shots: list[tuple[int, Mark, list[Message]]] = []
    reasons: list[Message] = []
    for target in fire.targets or _usual_targets(battle, ship):
        mark = find(battle, ship, target, partial(_bearing, ship, indexes), reach)
        able = _bearing(ship, indexes, mark) if mark else []
        if mark and able:
            passed_over = [] if shots else reasons[:]
            shots += [(index, mark, passed_over) for index in able]
            indexes = [index for index in indexes if index not in able]
            if not indexes:
                break
        elif fire.targets:
            # Standing priorities are secret, so only named targets are accounted for.
            idle = [weapons[index] for index in indexes]
            reasons.append(_why_idle(ship, idle, mark) if mark else why_missing(battle, target))
    return shots, reasons


def _usual_targets(battle: Battle, ship: Ship) -> list[Target]:
    """Its priorities, less any that are hulks by now, and then the nearest enemy."""
    priorities = battle.standing_of(ship).priorities
    if not priorities:
        return [NEAREST]
    live = (
        each
        for each in priorities
        if each.kind != "ship" or (each.id in battle.ships and battle.ships[each.id].is_active)
    )
    return [*live, NEAREST]


def _bearing(ship: Ship, indexes: list[int], mark: Mark) -> list[int]:
    weapons = ship.profile.weapons
    quadrants = quadrants_towards(ship.at, ship.heading, mark.at)
    reach = distance(ship.at, mark.at)
    return [
        index
        for index in indexes
        if reach <= weapons[index].range
        and in_arc(weapons[index], quadrants)
        and weapons[index].mount not in ship.criticals
        and (weapons[index].kind == "battery" or isinstance(mark, Ship))
    ]


def _why_idle(ship: Ship, weapons: list[Weapon], mark: Mark) -> Message:
    if not isinstance(mark, Ship):
        weapons = [each for each in weapons if each.kind == "battery"]
        if not weapons:
            return message("gothic.why.lances_at_ordnance")
    quadrants = quadrants_towards(ship.at, ship.heading, mark.at)
    weapons = [each for each in weapons if in_arc(each, quadrants)]
    if not weapons:
        return out_of_arc(mark, quadrants)
    weapons = [each for each in weapons if each.mount not in ship.criticals]
    if not weapons:
        return message("gothic.why.silenced")
    if keeps_range_secret(ship, mark):
        return because("gothic.why.too_far", mark)
    return message(
        "gothic.why.out_of_range",
        target=name_of(mark),
        range=distance(ship.at, mark.at),
        limit=max(each.range for each in weapons),
    )
