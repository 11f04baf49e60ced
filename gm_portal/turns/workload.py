"""A bound on the work of playing a file's turns while a request waits.

Work is counted in characters handled, not in seconds, so a file fits on every machine or on none.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from gm_portal.turns.models import Game, Resolution
from rules.gamefile import FileTurn
from rules.problems import Refused, fault

MAX_TURNS = 200
MAX_WORK = 10_000_000

PER_TURN = 30_000
"""Besides the characters of its stored position and events."""
PER_POST = 5_000
"""Besides its own length, and a tenth of the position that it is checked against."""
PER_LETTER = 20
"""Text costs more to read than typed orders, whose characters count once."""


def refuse_too_many(entries: Sequence[FileTurn]) -> None:
    if _count(entries) > MAX_TURNS:
        raise Refused([fault("gamefile.too_many_turns", place="turns", limit=MAX_TURNS)])


class Workload:
    """The work on a game that has just been set up. Raises ``Refused`` once it is too much."""

    def __init__(self, game: Game, entries: Sequence[FileTurn]) -> None:
        """Count the entries ahead, as if the position kept its size, so as to refuse at once."""
        self._work = 0
        self._place = "turns"
        position = len(game.latest.state_json)
        self._check(_foreseen(entries, position))

    def add_posts(self, entry: FileTurn, game: Game) -> None:
        self._place = entry.place
        self._work += _reading(entry, len(game.latest.state_json))
        self._check(self._work)

    def add_result(self, resolution_id: int) -> None:
        texts = Resolution.objects.values_list("state_json", "events_json").get(pk=resolution_id)
        self._work += PER_TURN + sum(map(len, texts))
        self._check(self._work)

    def _check(self, work: int) -> None:
        if work > MAX_WORK:
            raise Refused([fault("gamefile.too_much_work", place=self._place)])


def _foreseen(entries: Sequence[FileTurn], position: int) -> int:
    """The size of a battle's position is not known before it opens."""
    own = sum(PER_TURN + position + _reading(entry, position) for entry in entries)
    return own + sum(_foreseen(each, 0) for entry in entries for each in entry.battles.values())


def _reading(entry: FileTurn, position: int) -> int:
    return sum(PER_POST + position // 10 + _weight(post) for post in entry.posts.values())


def _weight(post: str | Mapping[str, Any]) -> int:
    return PER_LETTER * len(post) if isinstance(post, str) else len(str(post))


def _count(entries: Sequence[FileTurn]) -> int:
    return sum(1 + sum(map(_count, entry.battles.values())) for entry in entries)
