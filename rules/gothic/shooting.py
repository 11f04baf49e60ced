"""The shooting phase: nova cannons, then batteries and lances (G14 to G17, G29)."""

from collections.abc import Collection
from functools import partial

from rules.dice import Roll
from rules.gothic.battle import Battle, count_at_least
from rules.gothic.damage import hit_shields
from rules.gothic.fire_plan import Volley, plan_fire
from rules.gothic.geometry import distance
from rules.gothic.gunnery import (
    CLOSE_RANGE,
    LONG_RANGE,
    Aim,
    aim,
    expected_damage,
    keeps_range_secret,
)
from rules.gothic.losses import shoot_down
from rules.gothic.nova import fire_nova
from rules.gothic.orders import Fire, ShipOrders
from rules.gothic.special_orders import consider_bracing
from rules.gothic.state import Ship
from rules.gothic.targets import Mark
from rules.gothic.terms import halving_causes, name_of, weapon_name
from rules.phrases import Message, Value, message


def shooting_phase(battle: Battle) -> None:
    battle.open_phase("gothic.phase.shooting")
    for ship, orders in battle.acting():
        if novas := [fire for fire in orders.fire or () if fire.weapon == "nova_cannon"]:
            fire_nova(battle, ship, novas)
    for ship, orders in battle.acting():
        if orders.fire is not None:
            _fire_guns(battle, ship, [each for each in orders.fire if each.weapon != "nova_cannon"])
        elif fires_at_will(orders, has_priorities=bool(battle.standing_of(ship).priorities)):
            _fire_guns(battle, ship, [Fire()])


def fires_at_will(orders: ShipOrders, *, has_priorities: bool) -> bool:
    """Whether a ship with no word on its guns fires them: not if this post moves it (G7)."""
    is_moved = orders.move is not None or orders.special in ("ahead_full", "burn_retros")
    return has_priorities or not is_moved


def _fire_guns(battle: Battle, ship: Ship, orders: list[Fire]) -> None:
    if ship.failed_to_disengage:
        if any(fire.targets for fire in orders):
            reasons = (message("gothic.why.failed_to_disengage"),)
            _tell_lost(battle, ship, weapon_name("guns"), reasons)
        return
    volleys = _plan(battle, ship, orders, range(len(ship.profile.weapons)))
    while volleys and (ship := battle.ships[ship.id]).is_active:
        mark = _as_it_stands(battle, volleys[0].target)
        if mark is None:
            # An earlier volley has finished it, so the guns that are left choose again.
            waiting = {index for volley in volleys for index in volley.weapons}
            volleys = _plan(battle, ship, orders, waiting)
            continue
        volley = volleys.pop(0)
        shot = _aim(ship, volley, mark)
        if isinstance(mark, Ship):
            consider_bracing(battle, mark, ship, partial(_threat, ship, shot, volleys, mark))
        _fire_volley(battle, ship, volley, shot, mark)


def _plan(battle: Battle, ship: Ship, orders: list[Fire], free: Collection[int]) -> list[Volley]:
    volleys, lost = plan_fire(battle, ship, orders, free)
    for shot in lost:
        _tell_lost(battle, ship, shot.weapons, shot.reasons)
    return volleys


def _as_it_stands(battle: Battle, mark: Mark) -> Mark | None:
    if isinstance(mark, Ship):
        return battle.ships[mark.id] if battle.ships[mark.id].is_target else None
    return battle.ordnance.get(mark.id)


def _aim(ship: Ship, volley: Volley, mark: Mark) -> Aim:
    return aim(ship, [ship.profile.weapons[index] for index in volley.weapons], mark)


def _threat(ship: Ship, shot: Aim, to_come: list[Volley], target: Ship) -> float:
    later = [
        _aim(ship, volley, target)
        for volley in to_come
        if isinstance(volley.target, Ship) and volley.target.id == target.id
    ]
    return expected_damage([shot, *later], target.shields_left, rerolls=ship.order == "lock_on")


def _fire_volley(battle: Battle, ship: Ship, volley: Volley, shot: Aim, mark: Mark) -> None:
    ids = (ship.id, volley.weapons[0])
    rolls: list[Roll] = []
    outcome = message("gothic.shot.no_dice")
    hits = 0
    if shot.dice:
        rolls.append(battle.d6(volley.kind, *ids, count=shot.dice))
        hits = count_at_least(rolls[0], shot.need)
        values: dict[str, Value] = {"count": shot.dice, "need": shot.need, "faces": rolls[0].faces}
        outcome = message("gothic.shot.dice", **values, hits=hits)
        if ship.order == "lock_on" and hits < shot.dice:
            rolls.append(battle.d6("reroll", *ids, count=shot.dice - hits))
            hits += count_at_least(rolls[1], shot.need)
            outcome = message("gothic.shot.rerolled", **values, again=rolls[1].faces, hits=hits)
    if volley.passed_over:
        reasons = tuple(volley.passed_over)
        battle.tell("gothic.shot.falls_back", "G7", ship, ship=ship.name, reasons=reasons)
    if volley.kind == "lance":
        code, rule = "gothic.shot.lance", "G15"
    elif isinstance(mark, Ship):
        code, rule = "gothic.shot.battery", "G16"
    else:
        code, rule = "gothic.shot.ordnance", "G29"
    battle.tell(
        code,
        rule,
        ship,
        *rolls,
        ship=ship.name,
        target=name_of(mark),
        strength=_strength(ship, volley, shot),
        reading=_table_reading(ship, mark, shot) if shot.column else "",
        outcome=outcome,
        hits=hits,
        ship_id=ship.id,
        start=ship.at,
        end=mark.at,
    )
    if isinstance(mark, Ship):
        hit_shields(battle, mark.id, hits, ship.id, can_brace=True)
    else:
        shoot_down(battle, mark, hits, "G29")


def _strength(ship: Ship, volley: Volley, shot: Aim) -> Value:
    if not ship.halvings:
        return shot.strength
    full = sum(ship.profile.weapons[index].strength for index in volley.weapons)
    return message("gothic.shot.halved", now=shot.strength, full=full, causes=halving_causes(ship))


def _table_reading(ship: Ship, mark: Mark, shot: Aim) -> Message:
    reach = distance(ship.at, mark.at)
    band = "close" if reach <= CLOSE_RANGE else "long" if reach > LONG_RANGE else "middle"
    factors = [message(f"gothic.aspect.{shot.aspect}")]
    if keeps_range_secret(ship, mark):
        factors.append(message(f"gothic.band.{band}"))
    else:
        factors.append(message(f"gothic.range.{band}", range=reach))
    if shot.shift:
        factors.append(message("gothic.shot.shift", shift=shot.shift))
    return message("gothic.shot.column", factors=tuple(factors), column=shot.column)


def _tell_lost(battle: Battle, ship: Ship, weapons: Message, reasons: tuple[Message, ...]) -> None:
    battle.tell(
        "gothic.shot.lost",
        "G7",
        ship,
        level="warning",
        ship=ship.name,
        weapons=weapons,
        reasons=reasons,
    )
