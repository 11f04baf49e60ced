"""From the slots that stand to typed orders."""

from typing import Any

from msgspec.structs import replace

from rules.army.deployment import lay_out
from rules.army.orders import Order, Orders, Placement, TypeOrder, UnitOrder
from rules.army.roster import ARMY, TYPE, Roster
from rules.army.turn import DEFAULT_FORMATION
from rules.notation import clauses
from rules.notation.clauses import Sheet
from rules.problems import Span, fault

_Slots = dict[str, clauses.Order]
_DECISIONS = ("formation", "finale", "keep", "retreat_at")
_CELL = ("line", "cell", "behind")
_ADDITIONS = ("melee", "prefer", "column")


def assemble(sheet: Sheet, roster: Roster) -> tuple[Orders | None, dict[str, Span]]:
    """The orders, or None if the post gave none, and where each was written."""
    standing = {piece: _slots(orders, sheet) for piece, orders in sheet.standing().items()}
    army = standing.get(ARMY, {})
    decided = {field: army[field] for field in _DECISIONS if field in army}
    spans = {field: order.span for field, order in decided.items()}
    orders = Orders(**{field: order.value for field, order in decided.items()})
    orders = _with_orders(orders, standing, roster, spans)
    orders = replace(orders, cells=_cells(orders, standing, sheet, roster, spans))
    is_understood = orders != Orders() or any("repeat" in slots for slots in standing.values())
    return orders if is_understood else None, spans


def _slots(orders: list[clauses.Order], sheet: Sheet) -> _Slots:
    """One order for each slot. Equals that differ, and a denial left alone, are asked about."""
    slots: _Slots = {}
    for order in sorted(orders, key=lambda order: order.weight):
        if order.rules_out:
            continue
        first = slots.get(order.slot)
        if first and first.weight[:2] == order.weight[:2] and first.value != order.value:
            words, earlier = sheet.words(order.span), sheet.words(first.span)
            code = "army.post.contradiction"
            sheet.problems.append(fault(code, span=order.span, words=words, earlier=earlier))
        else:
            slots[order.slot] = order
    for order in orders:
        if order.rules_out and order.clause.denial and order.slot not in slots:
            sheet.ask("notation.stray_negation", order.clause.denial.span)
    return slots


def _with_orders(
    orders: Orders, standing: dict[str, _Slots], roster: Roster, spans: dict[str, Span]
) -> Orders:
    """The army's and a type's order are written as such, unless a unit is left out of them."""
    given = {piece: slots["order"] for piece, slots in standing.items() if "order" in slots}
    spared = {
        piece
        for order in given.values()
        for piece in (order.clause.subject.left_out if order.clause.subject else ())
        if piece in roster.units and piece not in given
    }
    army = None
    if ARMY in given and not spared:
        army, spans["army"] = _completed(given[ARMY].value, standing[ARMY]), given[ARMY].span
    types: dict[str, Order] = {}
    for piece in _as_written(standing, "order"):
        order, name = given[piece], piece.removeprefix(TYPE)
        is_whole = all(roster.units[id_].type != name for id_ in spared)
        if piece.startswith(TYPE) and ARMY not in order.clause.pieces and is_whole:
            spans[f"types.{len(types)}"] = order.span
            types[name] = _completed(order.value, standing[piece])
    units: list[UnitOrder] = []
    for piece in _as_written(standing, "order", *_ADDITIONS):
        slots, unit = standing[piece], roster.units.get(piece)
        source = next(slots[slot] for slot in ("order", *_ADDITIONS) if slot in slots)
        if unit is None or (piece in spared and source.part):
            continue
        inherited = types.get(unit.type, army)
        last = inherited or unit.order
        if "strike" in slots and (inherited or last.kind == "defence"):
            # "The Basilisk hits the Nobz" is an attack, unless the unit has an order to strike by.
            last = Order("attack")
        own = _completed(given[piece].value if piece in given else last, slots)
        is_named = {ARMY, TYPE + unit.type}.isdisjoint(source.clause.pieces)
        if is_named or own != inherited:
            spans[f"units.{len(units)}"] = source.span
            units.append(UnitOrder(piece, own))
    by_type = tuple(TypeOrder(name, order) for name, order in types.items())
    return replace(orders, army=army, types=by_type, units=tuple(units))


def _as_written(standing: dict[str, _Slots], *names: str) -> list[str]:
    """The pieces that have one of these slots filled, in the order of the post."""
    places = {}
    for piece, slots in standing.items():
        if order := next((slots[name] for name in names if name in slots), None):
            first = order.corrects or order
            places[piece] = first.span, first.clause.pieces.index(piece)
    return sorted(places, key=places.__getitem__)


def _completed(order: Order, slots: _Slots) -> Order:
    """An order with its melee, targets and column. Those of a replaced order are gone with it."""
    main = slots.get("order")
    added: dict[str, Any] = {}
    for slot in _ADDITIONS:
        if (each := slots.get(slot)) is None:
            continue
        is_tied = each.part == "tied"
        if not main or (each.span == main.span if is_tied else each.weight[0] >= main.weight[0]):
            added[slot] = each.value
    return replace(order, **added)


def _cells(
    orders: Orders,
    standing: dict[str, _Slots],
    sheet: Sheet,
    roster: Roster,
    spans: dict[str, Span],
) -> tuple[Placement, ...]:
    placed = {
        piece: {slot: standing[piece][slot] for slot in _CELL if slot in standing[piece]}
        for piece in _as_written(standing, *_CELL)
        if piece in roster.units
    }
    cells = []
    for piece, parts in placed.items():
        column = parts["cell"].value if "cell" in parts else None
        line = parts["line"].value if "line" in parts else None
        cells.append(Placement(piece, column, line or ("rearguard" if "behind" in parts else None)))
    view, laid = roster.view, None
    for index, parts in enumerate(placed.values()):
        spans[f"cells.{index}"] = next(iter(parts.values())).span
        if "behind" in parts and "cell" not in parts:
            formation, own = orders.formation or DEFAULT_FORMATION, view.units_of(view.seat)
            laid = laid or lay_out(formation, own, view.rules.columns, cells)
            columns = {laid[id_].column for id_ in parts["behind"].value if id_ in laid}
            if len(columns) == 1:
                cells[index] = replace(cells[index], column=columns.pop())
            else:
                sheet.ask("army.post.behind_whom", parts["behind"].span)
    return tuple(cells)
