"""Leadership tests, the special orders given with a move, and bracing (G8, G9)."""

from collections.abc import Callable

from rules.dice import Roll
from rules.gothic.battle import Battle
from rules.gothic.orders import Brace, Special
from rules.gothic.state import Ship
from rules.gothic.terms import special_name
from rules.phrases import Message, message


def leadership_test(
    battle: Battle, ship: Ship, occasion: str, *, dice: int = 2, modifier: int = 0
) -> tuple[bool, Roll, Message]:
    """Whether the test is passed, its dice, and its account for the report."""
    roll = battle.d6("leadership", ship.id, occasion, count=dice)
    leadership = ship.leadership + modifier
    passed = roll.total <= leadership
    code = "gothic.test.passed" if passed else "gothic.test.failed"
    return passed, roll, message(code, faces=roll.faces, total=roll.total, leadership=leadership)


def attempt_special(battle: Battle, ship: Ship, special: Special) -> Ship:
    passed, roll, test = leadership_test(battle, ship, "order")
    battle.tell(
        "gothic.order.tested",
        "G8",
        ship,
        roll,
        ship=ship.name,
        order=special_name(special),
        test=test,
    )
    ship = battle.change(
        ship, order=special if passed else None, test="passed" if passed else "failed"
    )
    if special == "reload" and ship.can_reload:
        return _reload(battle, ship, passed, is_double=roll.faces[0] == roll.faces[1])
    return ship


def _reload(battle: Battle, ship: Ship, passed: bool, *, is_double: bool) -> Ship:
    if is_double:
        code = "gothic.order.last_load" if passed else "gothic.order.no_load"
    elif passed:
        code = "gothic.order.reloaded"
    else:
        return ship
    battle.tell(code, "G8", ship, level="detail")
    return battle.change(ship, tubes_loaded=passed, bays_loaded=passed, can_reload=not is_double)


def consider_bracing(
    battle: Battle, ship: Ship, shooter: Ship, expected_damage: Callable[[], float]
) -> None:
    """Test once a turn, before the dice of the first shooter that the standing order covers."""
    if ship.tried_to_brace or not ship.is_active:
        return
    policy = battle.standing_of(ship).brace
    if not any(_is_met(each, ship, shooter, expected_damage) for each in policy):
        return
    ship = battle.change(ship, tried_to_brace=True)
    if reason := _why_not_brace(ship, battle.rules.brace_replaces_order):
        # Only its owner knows that it wished to.
        battle.tell(
            "gothic.order.cannot_brace",
            "G9",
            ship,
            level="warning",
            audience=(ship.seat,),
            ship=ship.name,
            reason=reason,
        )
        return
    passed, roll, test = leadership_test(battle, ship, "brace")
    battle.tell(
        "gothic.order.tested",
        "G9",
        ship,
        roll,
        ship=ship.name,
        order=special_name("brace"),
        test=test,
    )
    if passed:
        battle.change(ship, order="brace")


def _why_not_brace(ship: Ship, may_replace: bool) -> Message | None:
    if ship.braced_last_turn:
        return message("gothic.why.braced_last_turn")
    if ship.failed_to_disengage:
        return message("gothic.why.failed_to_disengage")
    if ship.order and not may_replace:
        return message("gothic.why.under_order", order=special_name(ship.order))
    return None


def _is_met(brace: Brace, ship: Ship, shooter: Ship, expected_damage: Callable[[], float]) -> bool:
    return (
        (not brace.by or shooter.id in brace.by)
        and (brace.hits is None or ship.hits <= brace.hits)
        and (brace.damage is None or round(expected_damage(), 6) >= brace.damage)
    )
