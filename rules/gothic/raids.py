"""Raids by boarding torpedoes, assault boats and teleport (G30, G31)."""

from functools import partial
from typing import Final

from rules.gothic.battle import Battle
from rules.gothic.damage import suffer_critical
from rules.gothic.geometry import distance
from rules.gothic.orders import NEAREST, ShipOrders
from rules.gothic.state import Ordnance, Ship
from rules.gothic.targets import Mark, because, choose
from rules.gothic.terms import special_name
from rules.phrases import Message, message

TELEPORT_RANGE: Final = 10


def raid(battle: Battle, raider: Ship | Ordnance, target_id: int) -> None:
    """One raid. There is nothing to wreck aboard a hulk."""
    target = battle.ships[target_id]
    if not target.is_active:
        return
    cause = raider.id if isinstance(raider, Ship) else raider.launcher
    roll = battle.d6("raid", cause, target.id)
    code = "gothic.raid.fails" if roll.total == 1 else "gothic.raid.succeeds"
    battle.tell(code, "G31", raider, roll, level="detail", target=target.name, face=roll.total)
    if roll.total > 1:
        suffer_critical(battle, target, roll.total, cause)


def teleport(battle: Battle, ship: Ship, orders: ShipOrders) -> None:
    """The raid that was ordered for this turn, or else any that the standing order allows."""
    targets = orders.teleport
    if targets is None and battle.standing_of(ship).auto_teleport:
        targets = (NEAREST,)
    if not targets:
        return
    reasons: tuple[Message, ...]
    if reason := why_no_teleport(ship):
        mark, reasons = None, (reason,)
    else:
        mark, reasons = choose(battle, ship, targets, partial(_obstacle, ship))
    if isinstance(mark, Ship):
        battle.tell(
            "gothic.teleport.raids",
            "G30",
            ship,
            ship=ship.name,
            target=mark.name,
            ship_id=ship.id,
            start=ship.at,
            end=mark.at,
        )
        raid(battle, ship, mark.id)
    elif orders.teleport:
        battle.tell(
            "gothic.teleport.lost", "G30", ship, level="warning", ship=ship.name, reasons=reasons
        )


def why_no_teleport(ship: Ship) -> Message | None:
    if ship.order:
        return message("gothic.why.under_order", order=special_name(ship.order))
    if ship.crippled:
        return message("gothic.why.crippled")
    if ship.profile.type in ("escort", "station") and ship.hits == 1:
        return message("gothic.why.too_small")
    return None


def _obstacle(ship: Ship, mark: Mark) -> Message | None:
    if not isinstance(mark, Ship) or not mark.is_active:
        return because("gothic.why.gone", mark)
    if distance(ship.at, mark.at) > TELEPORT_RANGE:
        return because("gothic.why.too_far", mark)
    if mark.shields_left:
        return because("gothic.why.shields_up", mark)
    if mark.hits > ship.hits:
        return because("gothic.why.more_hits", mark)
    return None
