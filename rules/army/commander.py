"""The default commander.

It gives each unit the order with the best expected damage, with a random lean seeded by the
position, and retreats from a hopeless battle.
"""

from collections.abc import Sequence
from random import Random

from rules.army import finale
from rules.army.field import HOME_LINES, Front, cell_of
from rules.army.orders import Order, Orders, Placement, UnitOrder
from rules.army.state import Army, Cell, Unit
from rules.army.strikes import MELEE_DIE, MELEE_ENTRY
from rules.army.tactics import FORMATIONS, ORDERS, FormationKey, OrderKey, formation_bonus, matchup
from rules.army.view import View

_FORMATIONS: tuple[FormationKey, ...] = ("line", "chain", "wedge")
_WHIM = 4.0
"""The most, in points of damage, that chance adds to an order's worth."""
_HOPELESS = 3
"""How many times stronger an enemy must be for the commander to think of retreat."""
_AVERAGE_PURSUIT = (finale.PURSUIT_DIE + 1) / 2 * finale.PURSUIT_FACTOR
_MELEE_CHANCE = (MELEE_DIE - MELEE_ENTRY + 1) / MELEE_DIE


def command(view: View) -> Orders:
    """Each unit's most promising order, varied by a whim that the position seeds."""
    army = view.army
    if army is None or not view.own_units:
        return Orders()
    whim = Random(repr((view.seat, view.round, [(u.name, u.durability) for u in view.units])))
    if view.round == 0:
        return _deploy(view, army, whim)
    if _should_retreat(view, army):
        return Orders(finale="retreat")
    plan = _Plan(view, army, whim)
    return Orders(units=tuple(UnitOrder(unit.id, plan.order(unit)) for unit in view.own_units))


def _deploy(view: View, army: Army, whim: Random) -> Orders:
    """The frailest hard hitters go behind the toughest units."""
    if army.formation:
        return Orders()
    units = sorted(view.own_units, key=lambda unit: unit.profile.damage.average / unit.durability)
    columns = list(range(1, view.rules.columns + 1))
    whim.shuffle(columns)
    in_front = len(units) - len(units) // 3
    columns = columns[:in_front]
    cells = (
        Placement(unit.id, columns[place % len(columns)], HOME_LINES[place >= in_front])
        for place, unit in enumerate(units)
    )
    return Orders(formation=whim.choice(_FORMATIONS), cells=tuple(cells))


def _should_retreat(view: View, army: Army) -> bool:
    if view.round < 2 or not army.can_retreat:
        return False
    if finale.retreats(army, view.units_of(army.seat), Orders(), view.round):
        return True
    friends = [unit for unit in view.units if unit.side == army.side]
    could_escape = any(unit.durability > _AVERAGE_PURSUIT for unit in view.own_units)
    return could_escape and _might(view.enemies) > _HOPELESS * _might(friends)


def _might(units: Sequence[Unit]) -> float:
    """Durability times damage: the product that decides a battle of attrition."""
    fighting = [unit for unit in units if unit.is_fighting]
    damage = sum(max(1, unit.profile.damage.average) for unit in fighting)
    return damage * sum(unit.durability for unit in fighting)


class _Plan:
    """One round's reckoning."""

    def __init__(self, view: View, army: Army, whim: Random) -> None:
        self._view = view
        self._whim = whim
        self._enemy = Front(view.units, 1 - army.side)
        self._exposed = {
            unit.id for file in Front(view.units, army.side).exposed.values() for unit in file
        }
        self._formations = {each.seat: each.formation for each in view.armies}
        self._mood = {key: whim.uniform(0, _WHIM) for key in ORDERS}
        self._outlooks: dict[tuple[Cell, bool], tuple[Unit | None, dict[OrderKey, float]]] = {}
        exposed = [unit for file in self._enemy.exposed.values() for unit in file]
        self._prey = min(exposed, key=_toughness, default=None)

    def order(self, unit: Unit) -> Order:
        options = [self._option(unit, key) for key in ORDERS]
        return max(options, key=lambda option: option[0])[1]

    def _option(self, unit: Unit, key: OrderKey) -> tuple[float, Order]:
        """An order's worth: the damage dealt, less the extra damage that it invites."""
        kind = ORDERS[key].kind
        cell = cell_of(unit)
        if kind == "manoeuvre" and self._prey:
            cell = Cell(cell_of(self._prey).column, "enemy_rear" if key == "rear" else "middle")
        reach_out = kind == "attack" and self._view.rules.empty_column == "nearest"
        target, forecast = self._outlook(cell, reach_out)
        if target is None:
            return 0, Order("positional")
        own = unit.profile.damage.average
        own += unit.profile.bonuses.for_target(target.type, target.type_aliases)
        edge = sum(chance * matchup(key, theirs) for theirs, chance in forecast.items())
        damage = own + self._bonus(unit, key) + edge
        is_covered = unit.id not in self._exposed
        luck = self._mood[key] + self._whim.uniform(0, _WHIM / 4)
        if kind == "defence":
            struck = sum(p for theirs, p in forecast.items() if ORDERS[theirs].kind == "attack")
            return (0 if is_covered else struck / 2 * (damage + edge + luck)), Order(key)
        in_melee = damage / 2 + _MELEE_CHANCE * (own + unit.profile.bonuses.melee)
        worth = max(damage, in_melee) + edge + luck - (is_covered and kind == "manoeuvre")
        column = cell.column if kind == "manoeuvre" else None
        return worth, Order(key, column=column, melee=in_melee > damage, prefer=(target.type,))

    def _bonus(self, unit: Unit, key: OrderKey) -> int:
        formation = self._formations[unit.seat]
        stacking = self._view.rules.formation_bonus == "stacking"
        shape = formation_bonus(formation, key, stacking=stacking) if formation else 0
        return shape + unit.profile.bonuses.for_order(key)

    def _outlook(self, cell: Cell, reach_out: bool) -> tuple[Unit | None, dict[OrderKey, float]]:
        """The best target from a cell, and the chance of each order among the enemies there.

        An enemy is as likely to repeat its last order as to use its formation's own.
        """
        if (cell, reach_out) not in self._outlooks:
            targets = self._enemy.targets(cell, reach_out=reach_out)
            forecast: dict[OrderKey, float] = {}
            for enemy in targets:
                formation = self._formations[enemy.seat]
                usual = FORMATIONS[formation].own_order if formation else enemy.order.key
                for key in (usual, enemy.order.key if self._view.round > 1 else usual):
                    forecast[key] = forecast.get(key, 0) + 0.5 / len(targets)
            self._outlooks[cell, reach_out] = min(targets, key=_toughness, default=None), forecast
        return self._outlooks[cell, reach_out]


def _toughness(unit: Unit) -> float:
    """The damage that it takes to silence one point of this unit's fire."""
    return unit.durability / max(1, unit.profile.damage.average)
