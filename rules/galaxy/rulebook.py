"""The numbered rules, and where each comes from."""

from typing import Literal

from rules.ruleset import Rule

_SOURCE = (2, 4, 7, 10, 12)
_MIXED = (3, 5, 9, 15, 17)


def _origin(number: int) -> Literal["source", "mixed", "ours"]:
    if number in _SOURCE:
        return "source"
    return "mixed" if number in _MIXED else "ours"


RULEBOOK = tuple(Rule(f"C{number}", _origin(number)) for number in range(1, 22))
