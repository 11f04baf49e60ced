"""Shields, hits, criticals and catastrophes (G18 to G21).

``cause`` is the id of the ship that does the harm; with the target's, it names the dice.
"""

from typing import Final

from rules.dice import Roll
from rules.gothic.battle import Battle, count_at_least
from rules.gothic.geometry import distance
from rules.gothic.state import Ship, halved
from rules.gothic.terms import critical_effect, critical_name

LANCE_TO_HIT: Final = 4
BRACE_SAVE: Final = 4

CRITICAL_TABLE: Final = {
    2: "dorsal",
    3: "starboard",
    4: "port",
    5: "prow",
    6: "engine_room",
    7: "fire",
    8: "thrusters",
    9: "bridge",
    10: "shields",
    11: "hull_breach",
    12: "bulkhead_collapse",
}
_FIXED_EXTRA = {"engine_room": 1, "thrusters": 1}
_EXTRA_DIE = {"hull_breach": 3, "bulkhead_collapse": 6}

CATASTROPHE_TABLE: Final = {
    **dict.fromkeys((2, 3, 4, 5, 6), "hulk"),
    **dict.fromkeys((7, 8), "blazing"),
    **dict.fromkeys((9, 10, 11), "plasma"),
    12: "warp",
}


def hit_shields(battle: Battle, ship_id: int, hits: int, cause: int, *, can_brace: bool) -> None:
    """Hits from guns or a nova cannon: shields first, then a braced ship's saves (G8, G18)."""
    if not hits:
        return
    ship = battle.ships[ship_id]
    if absorbed := min(hits, ship.shields_left):
        ship = battle.change(ship, shields_down=ship.shields_down + absorbed)
        battle.tell(
            "gothic.damage.shields",
            "G18",
            ship,
            level="detail",
            ship=ship.name,
            count=absorbed,
            left=ship.shields_left,
        )
        hits -= absorbed
    if hits and can_brace and ship.order == "brace" and ship.is_active:
        roll = battle.d6("brace", ship.id, cause, count=hits)
        saved = count_at_least(roll, BRACE_SAVE)
        battle.tell(
            "gothic.damage.saves", "G8", ship, roll, level="detail", faces=roll.faces, count=saved
        )
        hits -= saved
    hit_hull(battle, ship_id, hits, cause)


def hit_hull(battle: Battle, ship_id: int, hits: int, cause: int, *, damage: int = 1) -> None:
    """Hits that nothing stops. Each deals ``damage``, and may be critical (G20)."""
    while hits and (ship := battle.ships[ship_id]).is_active:
        # One line of the report runs up to a critical, or to the ship's last hit.
        left = ship.hits
        checks: list[Roll] = []
        while hits and left and not (checks and checks[-1].total == 6):
            hits -= 1
            left = max(0, left - damage)
            if left:
                checks.append(battle.d6("critical_check", ship_id, cause))
        lose_hits(battle, ship, ship.hits - left, *checks)
        if left and checks[-1].total == 6:
            _roll_critical(battle, battle.ships[ship_id], cause)
    while hits and battle.ships[ship_id].is_target:
        hits -= 1
        _catastrophe(battle, battle.ships[ship_id], cause)


def lose_hits(battle: Battle, ship: Ship, count: int, *checks: Roll) -> None:
    """Take hits off a ship in play, which at none is a hulk or, an escort, destroyed (G21)."""
    ship = battle.change(ship, hits=max(0, ship.hits - count))
    battle.tell(
        "gothic.damage.checked" if checks else "gothic.damage.taken",
        "G20",
        ship,
        *checks,
        level="detail",
        ship=ship.name,
        ship_id=ship.id,
        count=count,
        left=ship.hits,
        faces=tuple(check.total for check in checks),
    )
    if ship.hits:
        return
    if ship.profile.type == "escort":
        _destroy(battle, ship, "gothic.damage.destroyed", "G21")
    else:
        battle.change(ship, status="hulk", is_new_hulk=True)
        battle.tell(
            "gothic.damage.hulk", "G21", ship, level="detail", ship=ship.name, lost_id=ship.id
        )


def suffer_critical(battle: Battle, ship: Ship, line: int, cause: int, *rolls: Roll) -> None:
    """Apply a line of the table, or the next one up that can apply. An escort is destroyed."""
    if ship.profile.type == "escort":
        _destroy(battle, ship, "gothic.damage.escort_critical", "G20")
        return
    applied = next(each for each in range(line, 13) if _can_apply(ship, CRITICAL_TABLE[each]))
    key = CRITICAL_TABLE[applied]
    battle.tell(
        "gothic.damage.critical" if applied == line else "gothic.damage.critical_shifted",
        "G20",
        ship,
        *rolls,
        level="detail",
        ship=ship.name,
        line=line,
        applied=applied,
        critical=critical_name(key),
        effect=critical_effect(key),
    )
    extra = _FIXED_EXTRA.get(key, 0)
    if key in _EXTRA_DIE:
        roll = battle.dice.roll("extra_damage", ship.id, cause, sides=_EXTRA_DIE[key])
        extra = roll.total
        battle.tell(
            "gothic.damage.extra", "G20", ship, roll, level="detail", sides=roll.sides, face=extra
        )
    else:
        ship = battle.change(ship, criticals=(*ship.criticals, key))
    if extra:
        lose_hits(battle, ship, extra)


def _roll_critical(battle: Battle, ship: Ship, cause: int) -> None:
    if ship.profile.type == "escort":
        suffer_critical(battle, ship, 0, cause)
    else:
        roll = battle.d6("critical", ship.id, cause, count=2)
        suffer_critical(battle, ship, roll.total, cause, roll)


def _can_apply(ship: Ship, key: str) -> bool:
    match key:
        case "dorsal" | "starboard" | "port" | "prow":
            return any(weapon.mount == key for weapon in ship.profile.weapons)
        case "engine_room":
            return ship.profile.turn > 0
        case "thrusters":
            return ship.profile.speed > 0
        case "bridge":
            return key not in ship.criticals
        case "shields":
            return ship.shields > 0
    return True


def _destroy(battle: Battle, ship: Ship, code: str, rule: str, *rolls: Roll) -> None:
    battle.change(ship, status="destroyed", hits=0)
    total = sum(roll.total for roll in rolls)
    battle.tell(
        code, rule, ship, *rolls, level="detail", ship=ship.name, total=total, lost_id=ship.id
    )


def _catastrophe(battle: Battle, hulk: Ship, cause: int) -> None:
    roll = battle.d6("catastrophe", hulk.id, cause, count=2)
    result = CATASTROPHE_TABLE[roll.total]
    if result == "hulk":
        battle.tell(
            "gothic.blast.none", "G21", hulk, roll, level="detail", ship=hulk.name, total=roll.total
        )
    elif result == "blazing":
        _destroy(battle, hulk, "gothic.blast.blazing", "G21", roll)
    elif result == "plasma":
        _destroy(battle, hulk, "gothic.blast.plasma", "G21", roll)
        _explode(battle, hulk, halved(hulk.profile.hits, 1))
    else:
        _destroy(battle, hulk, "gothic.blast.warp", "G21", roll)
        _explode(battle, hulk, hulk.profile.hits)


def _explode(battle: Battle, wreck: Ship, shots: int) -> None:
    radius = battle.d6("blast_radius", wreck.id, count=3)
    battle.tell(
        "gothic.blast.explodes",
        "G21",
        wreck,
        radius,
        ship=wreck.name,
        ship_id=wreck.id,
        at=wreck.at,
        faces=radius.faces,
        radius=radius.total,
        shots=shots,
    )
    for ship_id in battle.ships:
        ship = battle.ships[ship_id]
        if ship.is_target and distance(wreck.at, ship.at) <= radius.total:
            roll = battle.d6("lance", wreck.id, ship.id, "blast", count=shots)
            hits = count_at_least(roll, LANCE_TO_HIT)
            battle.tell(
                "gothic.blast.hits",
                "G21",
                wreck,
                roll,
                target=ship.name,
                faces=roll.faces,
                hits=hits,
            )
            hit_shields(battle, ship.id, hits, wreck.id, can_brace=True)
