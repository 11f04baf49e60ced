"""Who strikes whom, and how hard (A8 to A10, A12)."""

from collections.abc import Sequence

from rules.army.field import Front, cell_of
from rules.army.state import HouseRules, Unit
from rules.army.tactics import FormationKey, OrderKey, formation_bonus, matchup
from rules.army.terms import FORMATION_NAMES, ORDER_NAMES
from rules.dice import Dice, Roll
from rules.events import EVERYONE, Event, event
from rules.phrases import Message, message

MELEE_DIE = 10
MELEE_ENTRY = 6

_RULES = {"attack": "A9", "defence": "A10", "manoeuvre": "A11"}

_Terms = tuple[int, tuple[Message, ...]]
"""What is added to a roll, and the reason for each part of it."""


class Strikes:
    """One round's fighting among units that have their orders and have manoeuvred.

    ``damage`` is what each unit has taken, by id. Nothing is applied here, so that a unit that
    falls in this round still strikes (A8).
    """

    def __init__(
        self,
        units: Sequence[Unit],
        formations: dict[str, FormationKey],
        rules: HouseRules,
        dice: Dice,
    ) -> None:
        self.damage: dict[str, int] = {}
        self.events: list[Event] = []
        self._formations = formations
        self._rules = rules
        self._dice = dice
        self._choices: dict[str, Event] = {}
        targets = self._choose_targets(units)
        for unit in units:
            if unit.id in targets:
                self._strike(unit, targets[unit.id])
            elif unit.order.kind == "attack":
                self._report_empty_column(unit)
        self._report_idle([u for u in units if u.id not in targets and u.order.kind == "defence"])

    def _choose_targets(self, units: Sequence[Unit]) -> dict[str, Unit]:
        enemies = (Front(units, 1), Front(units, 0))
        targets = {}
        strikers: dict[str, list[Unit]] = {}
        defenders = []
        for unit in units:
            kind = unit.order.kind
            if kind == "defence":
                defenders.append(unit)
                continue
            reach_out = kind == "manoeuvre" or self._rules.empty_column == "nearest"
            candidates = enemies[unit.side].targets(cell_of(unit), reach_out=reach_out)
            if unit.order.prefer:
                preferred = [enemy for enemy in candidates if enemy.type in unit.order.prefer]
                candidates = preferred or candidates
            if candidates:
                targets[unit.id] = self._pick(unit, candidates)
                strikers.setdefault(targets[unit.id].id, []).append(unit)
        for unit in defenders:
            if unit.id in strikers:
                targets[unit.id] = self._pick(unit, strikers[unit.id])
        return targets

    def _pick(self, unit: Unit, candidates: list[Unit]) -> Unit:
        if len(candidates) == 1:
            return candidates[0]
        roll = self._dice.roll("target", unit.id, sides=len(candidates))
        target = candidates[roll.faces[0] - 1]
        self._choices[unit.id] = event(
            "army.strike.chosen",
            EVERYONE,
            level="detail",
            rule=_RULES[unit.order.kind],
            by=unit.seat,
            rolls=(roll,),
            count=len(candidates),
            face=roll.faces[0],
            target=target.name,
        )
        return target

    def _strike(self, unit: Unit, target: Unit) -> None:
        roll = self._roll("damage", unit)
        key = unit.order.key
        added, terms = _own_terms(unit, target)
        if bonus := unit.profile.bonuses.for_order(key):
            added += bonus
            terms += (message("army.term.order", bonus=bonus, order=ORDER_NAMES[key]),)
        stacking = self._rules.formation_bonus == "stacking"
        bonus, reasons = _tactics(key, self._formations[unit.seat], target.order.key, stacking)
        terms += reasons
        total = roll.total + added + bonus
        damage = max(0, total)
        code = "army.strike.hit" if total >= 0 else "army.strike.nothing"
        if unit.order.melee and damage:
            code, damage = "army.strike.halved", (damage + 1) // 2
        self._deal(code, _RULES[unit.order.kind], unit, target, roll, terms, total, damage)
        if unit.id in self._choices:
            self.events.append(self._choices[unit.id])
        if unit.order.melee:
            self._melee(unit, target)

    def _melee(self, unit: Unit, target: Unit) -> None:
        entry = self._dice.roll("melee_entry", unit.id, sides=MELEE_DIE)
        closes = entry.total >= MELEE_ENTRY
        self.events.append(
            event(
                "army.melee.closes" if closes else "army.melee.fails",
                EVERYONE,
                level="detail",
                rule="A12",
                by=unit.seat,
                rolls=(entry,),
                face=entry.total,
                needed=MELEE_ENTRY,
            )
        )
        if not closes:
            return
        roll = self._roll("melee_damage", unit)
        added, terms = _own_terms(unit, target)
        if bonus := unit.profile.bonuses.melee:
            terms += (message("army.term.melee", bonus=bonus),)
        total = roll.total + added + bonus
        code = "army.melee.hit" if total >= 0 else "army.melee.nothing"
        self._deal(code, "A12", unit, target, roll, terms, total, max(0, total))

    def _roll(self, purpose: str, unit: Unit) -> Roll:
        damage = unit.profile.damage
        return self._dice.roll(purpose, unit.id, sides=damage.sides, count=damage.count)

    def _deal(
        self,
        code: str,
        rule: str,
        unit: Unit,
        target: Unit,
        roll: Roll,
        terms: tuple[Message, ...],
        total: int,
        damage: int,
    ) -> None:
        self.damage[target.id] = self.damage.get(target.id, 0) + damage
        rolled = message("army.term.rolled", faces="+".join(map(str, roll.faces)))
        self.events.append(
            event(
                code,
                EVERYONE,
                rule=rule,
                by=unit.seat,
                rolls=(roll,),
                unit=unit.name,
                target=target.name,
                terms=(rolled, *terms),
                total=total,
                damage=damage,
                unit_id=unit.id,
                target_id=target.id,
            )
        )

    def _report_empty_column(self, unit: Unit) -> None:
        self.events.append(
            event(
                "army.strike.empty_column",
                EVERYONE,
                level="warning",
                rule="A9",
                by=unit.seat,
                unit=unit.name,
                column=cell_of(unit).column,
            )
        )

    def _report_idle(self, defenders: list[Unit]) -> None:
        for seat in self._formations:
            if names := tuple(unit.name for unit in defenders if unit.seat == seat):
                self.events.append(
                    event("army.strike.unstruck", EVERYONE, rule="A10", by=seat, units=names)
                )


def _own_terms(unit: Unit, target: Unit) -> _Terms:
    """What the profile adds to every roll at this target (A1)."""
    terms: tuple[Message, ...] = ()
    if modifier := unit.profile.damage.modifier:
        terms += (message("army.term.unit", bonus=modifier),)
    if bonus := unit.profile.bonuses.for_target(target.type, target.type_aliases):
        terms += (message("army.term.type", bonus=bonus, type=target.type),)
    return modifier + bonus, terms


def _tactics(key: OrderKey, formation: FormationKey, against: OrderKey, stacking: bool) -> _Terms:
    """What an order gains from the formation (A5) and against the target's order (A7)."""
    terms: tuple[Message, ...] = ()
    if shape := formation_bonus(formation, key, stacking=stacking):
        terms += (
            message("army.term.formation", bonus=shape, formation=FORMATION_NAMES[formation]),
        )
    if edge := matchup(key, against):
        words = message(f"army.against.{against}")
        terms += (message("army.term.matchup", bonus=edge, order=ORDER_NAMES[key], against=words),)
    return shape + edge, terms
