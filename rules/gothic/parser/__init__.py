"""Reading a Gothic post. Each module reads one kind of order, and ``merging`` sorts them out."""

from rules.gothic.orders import Orders
from rules.gothic.parser import attacks, conditions, moves, ordnance, standing, strays, subjects
from rules.gothic.parser.merging import merge
from rules.gothic.parser.reader import Reader
from rules.gothic.view import View
from rules.problems import fault, is_blocked
from rules.ruleset import Reading

_GRAMMAR = (
    subjects.read_heading,
    ordnance.read_redirect,
    subjects.read_subject,
    subjects.read_late_exception,
    standing.read_brace,
    conditions.read_condition,
    standing.read_teleport,
    standing.read_repairs,
    standing.read_priorities,
    moves.read_manoeuvre,
    attacks.read_attack,
    attacks.read_late_guess,
    moves.read_step,
    strays.read_aside,
    strays.read_vague_count,
    strays.read_stray_word,
    strays.read_stray_name,
)
"""Tried in this order at each word."""


def parse(view: View, text: str) -> Reading[Orders]:
    reader = Reader(view, text)
    cursor = reader.cursor
    if cursor.post.no_order:
        return Reading(orders=None, problems=(cursor.post.no_order,))
    tokens = cursor.post.tokens
    while cursor.position < len(tokens):
        token = tokens[cursor.position]
        if token.ends_clause:
            reader.end_clause(token)
        elif not _read_one(reader):
            reader.skip()
    orders, spans, conflicts = merge(reader)
    problems = [*reader.problems, *conflicts, *cursor.leftovers()]
    if not (reader.said or reader.redirects or reader.is_pass or is_blocked(problems)):
        return Reading(orders=None, problems=(fault("notation.nothing_understood"), *problems))
    problems.sort(key=lambda problem: problem.span or (0, 0))
    ignored = tuple(p.span for p in problems if p.span and p.message.code == "notation.ignored")
    return Reading(orders=orders, problems=tuple(problems), ignored=ignored, spans=spans)


def _read_one(reader: Reader) -> bool:
    """A rule that answers False has noted nothing."""
    start = reader.cursor.position
    for read in _GRAMMAR:
        if read(reader):
            return True
        reader.cursor.back_to(start)
    return False
