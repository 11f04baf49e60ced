"""Damage control and fires (G20, G32)."""

from typing import Final

from rules.gothic.battle import Battle, count_at_least
from rules.gothic.damage import lose_hits
from rules.gothic.orders import Repairable
from rules.gothic.state import Ship
from rules.gothic.terms import critical_name

REPAIR_ORDER: Final[tuple[Repairable, ...]] = (
    "fire",
    "engine_room",
    "thrusters",
    "dorsal",
    "starboard",
    "port",
    "prow",
)


def repair(battle: Battle, ship: Ship) -> None:
    if not any(each in REPAIR_ORDER for each in ship.criticals):
        return
    roll = battle.d6("repair", ship.id, count=ship.hits)
    priorities = dict.fromkeys((*battle.standing_of(ship).repairs, *REPAIR_ORDER))
    queue = [each for wanted in priorities for each in ship.criticals if each == wanted]
    mended = queue[: count_at_least(roll, 6)]
    left = list(ship.criticals)
    for each in mended:
        left.remove(each)
    battle.change(ship, criticals=tuple(left))
    battle.tell(
        "gothic.repair.mends" if mended else "gothic.repair.fails",
        "G32",
        ship,
        roll,
        ship=ship.name,
        faces=roll.faces,
        mended=tuple(map(critical_name, mended)),
    )


def burn(battle: Battle, ship: Ship) -> None:
    if fires := ship.criticals.count("fire"):
        battle.tell("gothic.repair.burns", "G20", ship, ship=ship.name, count=fires)
        lose_hits(battle, ship, fires)
