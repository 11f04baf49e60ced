"""The pieces from which events, faults and tables build their sentences."""

from collections import Counter
from collections.abc import Iterable

from rules.galaxy.state import ForceId, ForceKind, Unit
from rules.phrases import Message, message


def own(kind: ForceKind, number: int) -> Message:
    """ "Fleet 2", where the faction goes without saying."""
    return message(f"galaxy.own.{kind}", number=number)


def named(force: ForceId) -> Message:
    """ "Fleet 2 (Orks)"."""
    return message(f"galaxy.named.{force.kind}", number=force.number, faction=force.seat)


def token(force: ForceId) -> Message:
    """ "Orks: fleet 2", to open a line of the report."""
    return message(f"galaxy.token.{force.kind}", number=force.number, faction=force.seat)


def so_many(type_name: str, count: int) -> Message:
    return message("galaxy.units", type=type_name, count=count)


def counted(units: Iterable[Unit]) -> tuple[Message, ...]:
    return tuple(so_many(*pair) for pair in Counter(unit.type for unit in units).items())
