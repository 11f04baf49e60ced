"""The count of a game's public dice, read from its published records."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256

import msgspec
from django.core.cache import caches
from django.db.models import Q

from gm_portal.results.fairness import Tally
from gm_portal.turns.models import Game, Resolution, Turn
from rules.dice import Roll

_ROWS_AT_ONCE = 50


@dataclass(frozen=True)
class Size:
    """The dice of one size. Under ``None`` are those of events in which no one seat acts."""

    tally: Tally
    by_seat: dict[str | None, Tally]


@dataclass(frozen=True)
class DiceCount:
    """``sizes``, most used first, holds what was rolled for results that stand."""

    sizes: Sequence[Size]
    given: Sequence[Tally]
    withdrawn: Sequence[Tally]

    @property
    def count(self) -> int:
        return sum(size.tally.count for size in self.sizes)


class _Event(msgspec.Struct):
    seat: str | None = None
    rolls: tuple[Roll, ...] = ()


class _Record(msgspec.Struct):
    """Only these parts are decoded, which keeps a long game quick."""

    events: list[_Event]


def dice_count_of(game: Game) -> DiceCount:
    """A campaign's includes its battles. It is counted again only when a result comes or goes."""
    results = Resolution.objects.filter(
        Q(turn__game=game) | Q(turn__game__parent=game), published_at__isnull=False
    )
    versions = list(results.values_list("record_hash", "turn__status"))
    key = "dice_count:" + sha256(repr(versions).encode()).hexdigest()
    dice_count: DiceCount | None = caches["local"].get(key)
    if dice_count is None:
        rows = results.order_by().values_list("record_json", "turn__status")
        dice_count = _counted(rows.iterator(_ROWS_AT_ONCE))
        caches["local"].set(key, dice_count, None)
    return dice_count


def _counted(records: Iterable[tuple[str, str]]) -> DiceCount:
    rolled: dict[int, dict[str | None, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    given: dict[int, Counter[int]] = defaultdict(Counter)
    withdrawn: dict[int, Counter[int]] = defaultdict(Counter)
    for record_json, status in records:
        for happening in msgspec.json.decode(record_json, type=_Record).events:
            # A choice among one is no throw.
            for roll in (each for each in happening.rolls if each.sides > 1):
                for index, face in enumerate(roll.faces, roll.first):
                    if status == Turn.Status.VOID:
                        withdrawn[roll.sides][face] += 1
                    elif index in roll.given:
                        given[roll.sides][face] += 1
                    else:
                        rolled[roll.sides][happening.seat][face] += 1
    sizes = [_size(sides, by_seat) for sides, by_seat in rolled.items()]
    sizes.sort(key=lambda size: (-size.tally.count, size.tally.sides))
    return DiceCount(sizes, _tallies(given), _tallies(withdrawn))


def _size(sides: int, by_seat: dict[str | None, Counter[int]]) -> Size:
    return Size(
        Tally(sides, sum(by_seat.values(), Counter())),
        {seat: Tally(sides, faces) for seat, faces in by_seat.items()},
    )


def _tallies(by_sides: dict[int, Counter[int]]) -> list[Tally]:
    return [Tally(sides, by_sides[sides]) for sides in sorted(by_sides)]
