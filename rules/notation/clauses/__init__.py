"""One reader of clauses for every game (docs/reading-posts.md).

It settles what is talk, whose each order is, what is denied and what replaces what. A game reads
its own verbs from each clause, and tells the ``Sheet`` which slot each order fills.
"""

from rules.notation.clauses.grammar import Cast, Clause, Grammar, Rank, Subject
from rules.notation.clauses.reports import without_report
from rules.notation.clauses.sentences import fused
from rules.notation.clauses.sheet import Sheet
from rules.notation.clauses.slots import Order

__all__ = [
    "Cast",
    "Clause",
    "Grammar",
    "Order",
    "Rank",
    "Sheet",
    "Subject",
    "fused",
    "without_report",
]
