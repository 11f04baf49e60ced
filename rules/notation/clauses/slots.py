"""Which of a piece's orders stand.

Of two orders for one slot a correction wins, then the narrower subject, then the later line.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from rules.notation.clauses.grammar import Clause, Rank
from rules.notation.clauses.sentences import Remarks
from rules.problems import Span, advice


class Order(Struct, eq=False):
    """One thing that a piece is told, as ``Sheet.give`` or ``Sheet.deny`` took it."""

    clause: Clause
    slot: str
    part: str
    value: Any
    span: Span
    place: int
    """Its place in the order of play. A replacement takes that of what it replaces."""
    rules_out: Callable[[Any], bool] | None = None
    """Set for a denial: whether it forbids an order with this value."""
    replaces: Callable[[Any], bool] | None = None
    """Whether it replaces a weaker order with this value, where parts cannot say."""
    corrects: "Order | None" = None
    """For a correction, the order that first stood in its place."""

    @property
    def weight(self) -> tuple[int, Rank, int]:
        subject = self.clause.subject
        if subject is None:
            return self.clause.edition, Rank.ALL, 0
        return self.clause.edition, subject.rank, subject.sentence

    @property
    def is_addition(self) -> bool:
        return self.clause.subject is not None and self.clause.subject.is_addition


class Slots:
    def __init__(self, remarks: Remarks) -> None:
        self._remarks = remarks
        self.mending: set[int] = set()
        """The editions that replaced something."""

    def standing(self, orders: list[Order]) -> list[Order]:
        """One piece's orders that were not replaced, in the order of play."""
        batches: dict[tuple[object, str], list[Order]] = {}
        for order in sorted(orders, key=lambda order: order.weight):
            batches.setdefault((order.weight, order.slot), []).append(order)
        kept: list[Order] = []
        for (_, slot), batch in batches.items():
            given = [order for order in batch if order.rules_out is None]
            old = [order for order in kept if order.slot == slot]
            lost = self._denied(batch, old) + self._replaced(given, old)
            if any(order.clause.edition < batch[0].clause.edition for order in lost):
                self.mending.add(batch[0].clause.edition)
            kept = [order for order in kept if order not in lost] + batch
        return sorted(kept, key=lambda order: order.place)

    def _denied(self, batch: list[Order], old: list[Order]) -> list[Order]:
        """The weaker side of each clash of an order and a denial. Equals are asked about."""
        denials = [order for order in batch if order.rules_out]
        given = [order for order in batch if not order.rules_out]
        for denial in denials:
            if any(_forbids(denial, order) for order in given):
                self._remarks.ask("notation.contradiction", denial.span)
        return [
            each
            for each in old
            if any(_forbids(new, each) for new in denials)
            or any(_forbids(each, new) for new in given)
        ]

    def _replaced(self, new: list[Order], old: list[Order]) -> list[Order]:
        old = [order for order in old if order.rules_out is None]
        if not (new and old) or new[0].is_addition:
            return []
        lost = [order for order in old if any(_covers(each, order) for each in new)]
        if not lost:
            return []
        is_narrower = new[0].weight[0] == lost[0].weight[0] and new[0].weight[1] > lost[0].weight[1]
        is_correction = new[0].clause.edition > lost[0].clause.edition
        is_clear = new[0].replaces or (is_correction and len(new) == len(lost) == 1)
        if is_narrower and not new[0].replaces:
            lost = old
        if len(lost) < len(old) and not is_clear:
            self._remarks.ask("notation.replaces_what", _span(new))
        elif not is_narrower and self._remarks.words(_span(lost)) != self._remarks.words(
            _span(new)
        ):
            words = {
                "words": self._remarks.words(_span(new)),
                "old": self._remarks.words(_span(lost)),
            }
            self._remarks.problems.append(advice("notation.replaces", span=_span(new), **words))
        for order in new:
            order.place = min(each.place for each in lost)
            order.corrects = (lost[0].corrects or lost[0]) if is_correction else None
        return lost


def _covers(new: Order, old: Order) -> bool:
    if new.replaces:
        return new.replaces(old.value)
    return new.part == old.part or "" in (new.part, old.part)


def _forbids(denial: Order, order: Order) -> bool:
    return (
        order.rules_out is None and denial.rules_out is not None and denial.rules_out(order.value)
    )


def _span(orders: list[Order]) -> Span:
    return min(order.span[0] for order in orders), max(order.span[1] for order in orders)
