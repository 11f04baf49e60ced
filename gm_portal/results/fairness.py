"""How a count of faces compares with what fair dice give."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Reading = Literal["too_few", "ordinary", "uneven", "very_uneven"]

MAX_BARS = 20
_LEAST_EXPECTED = 5
"""Of each bar. With less, the chi-squared test's chances are not to be trusted."""
_LEAST_FOR_AVERAGE = 10
_UNEVEN, _VERY_UNEVEN = 0.05, 0.001
_NINETEEN_IN_TWENTY = 1.96


@dataclass(frozen=True)
class Bar:
    """One face, or a run of faces of a large die."""

    low: int
    high: int
    count: int
    expected: float


@dataclass(frozen=True)
class Tally:
    """How often each face of one size of die came up. It holds at least one throw."""

    sides: int
    faces: Mapping[int, int]

    @property
    def count(self) -> int:
        return sum(self.faces.values())

    @property
    def average(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def fair_average(self) -> float:
        return (self.sides + 1) / 2

    @property
    def usual_averages(self) -> tuple[float, float] | None:
        """Where the average of so many fair dice falls about 19 times in 20, if they are enough."""
        if self.count < _LEAST_FOR_AVERAGE:
            return None
        reach = _NINETEEN_IN_TWENTY * math.sqrt((self.sides**2 - 1) / 12 / self.count)
        return self.fair_average - reach, self.fair_average + reach

    @property
    def luck(self) -> Literal["unknown", "low", "usual", "high"]:
        if self.usual_averages is None:
            return "unknown"
        least, most = self.usual_averages
        if self.average < least:
            return "low"
        return "high" if self.average > most else "usual"

    @property
    def bars(self) -> list[Bar]:
        """Runs differ in length by one face at most."""
        number = min(self.sides, MAX_BARS)
        bars = []
        for index in range(number):
            run = range(index * self.sides // number + 1, (index + 1) * self.sides // number + 1)
            count = sum(times for face, times in self.faces.items() if face in run)
            bars.append(Bar(run[0], run[-1], count, self.count * len(run) / self.sides))
        return bars

    @property
    def needed(self) -> int:
        """How many dice the test takes."""
        shortest_run = max(1, self.sides // MAX_BARS)
        return math.ceil(_LEAST_EXPECTED * self.sides / shortest_run)

    @property
    def chi_squared(self) -> float | None:
        if self.count < self.needed:
            return None
        return sum((bar.count - bar.expected) ** 2 / bar.expected for bar in self.bars)

    @property
    def freedom(self) -> int:
        return min(self.sides, MAX_BARS) - 1

    @property
    def chance(self) -> float | None:
        """That fair dice fall at least this unevenly."""
        statistic = self.chi_squared
        return None if statistic is None else chi_squared_tail(statistic, self.freedom)

    @property
    def reading(self) -> Reading:
        chance = self.chance
        if chance is None:
            return "too_few"
        if chance < _VERY_UNEVEN:
            return "very_uneven"
        return "uneven" if chance < _UNEVEN else "ordinary"


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of at least this value: the upper gamma function, which has a finite series."""
    half = statistic / 2
    if half == 0:
        return 1.0
    start = freedom % 2 / 2
    tail = math.erfc(math.sqrt(half)) if start else 0.0
    for step in range(freedom // 2):
        power = start + step
        tail += math.exp(power * math.log(half) - half - math.lgamma(power + 1))
    return min(tail, 1.0)
