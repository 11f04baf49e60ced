"""Writing a change of typed orders into a player's text, with every other word kept.

It tries the least change first, and believes none until the game's parser has read it again.
"""

from collections import Counter
from typing import Any

from rules.posts import counts, parse_post, read_back
from rules.problems import is_blocked
from rules.rewording.attempts import Attempts, wording_faults
from rules.rewording.entries import at_fault, carried_over, entries_of, lacking
from rules.ruleset import Orders, Reading, Ruleset, View

__all__ = ["carried_over", "is_change_illegal", "reword"]


def reword(
    ruleset: Ruleset[Any, View, Orders],
    view: View,
    text: str,
    written: Reading[Orders],
    wanted: Orders,
    language: str,
) -> tuple[str, Reading[Orders]] | None:
    """A text that reads as the wanted orders and has the same faults of wording; or None.

    ``written`` and the reading in the answer are what ``parse_post`` makes of the two texts.
    """
    if written.orders == wanted:
        return text, written
    if _sweeps_a_fault_away(ruleset, view, written.orders, wanted):
        return None
    for attempt in Attempts(ruleset, view, text, written, wanted, language):
        reading = parse_post(ruleset, view, attempt)
        if reading.orders == wanted and _keeps_faults(text, written, attempt, reading):
            return attempt, reading
    # Words may not tell two legal orders apart, such as one leg and two in a straight line.
    said = ruleset.parse(view, read_back(ruleset, view, wanted, language))
    if said.orders is None or said.orders == wanted or not counts(said):
        return None
    again = ruleset.parse(view, read_back(ruleset, view, said.orders, language))
    if again.orders != said.orders or is_blocked(ruleset.check(view, wanted)):
        return None
    return reword(ruleset, view, text, written, said.orders, language)


def is_change_illegal(written: Orders | None, wanted: Reading[Orders]) -> bool:
    """Whether checked orders have a fault that does not lie in an entry left as it was written."""
    changed = lacking(wanted.orders, written)
    unchanged = [entry for entry in entries_of(wanted.orders, {}) if entry not in changed]
    return any(p.blocking and not at_fault(unchanged, [p]) for p in wanted.problems)


def _sweeps_a_fault_away(
    ruleset: Ruleset[Any, View, Orders], view: View, written: Orders | None, wanted: Orders
) -> bool:
    """An illegal order may be mended or taken back, but not dropped by an order of another kind."""
    fields = {entry.field for entry in lacking(wanted, written)}
    dropped = [entry for entry in lacking(written, wanted) if entry.field not in fields]
    if written is None or not (fields and dropped):
        return False
    return bool(at_fault(dropped, ruleset.check(view, written)))


def _keeps_faults(text: str, old: Reading[Any], attempt: str, new: Reading[Any]) -> bool:
    """None may go, unless it only missed an order. None may come to a text that had orders."""

    def named(text: str, reading: Reading[Any], *, lacks_too: bool) -> Counter[tuple[str, str]]:
        faults = wording_faults(reading, lacks_too=lacks_too)
        return Counter((p.message.code, text[slice(*p.span or (0, 0))]) for p in faults)

    now = named(attempt, new, lacks_too=True)
    has_no_new = now <= named(text, old, lacks_too=True)
    if old.orders is None and not has_no_new:
        has_no_new = all(words and words in text for _, words in now)
    return has_no_new and named(text, old, lacks_too=False) <= now
