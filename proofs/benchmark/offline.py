"""The parts that time the rules and the maps, in this process."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise

from proofs.benchmark.figures import Figure, duration
from proofs.benchmark.forces import SIZED, demo
from proofs.benchmark.recording import Recording
from proofs.benchmark.timing import Work, forget_games, side_by_side
from proofs.benchmark.yardstick import Diplomacy

_GAMES = 6
_TURNS = 10
_SIZED_TURNS = 3


def turns(quick: bool) -> Iterator[Figure]:
    diplomacy = Diplomacy()
    for work, run, goal in (
        ("Typed orders checked and resolved", Recording.play, 1),
        ("Prose read", Recording.read, None),
    ):
        for key in SIZED:
            games = demo_games(key)
            runs = (_ready(partial(run, game)) for game in games)
            *ours, theirs = side_by_side([*runs, diplomacy.playing], _repeats(quick))
            a_unit = sum(ours) / sum(game.units_ordered for game in games)
            an_order = theirs / diplomacy.orders
            times = (duration(a_unit), duration(an_order))
            yield Figure(f"{work}, a unit: {key}", *times, a_unit / an_order, at_most=goal)


def maps(quick: bool) -> Iterator[Figure]:
    diplomacy = Diplomacy()
    for key in SIZED:
        games = demo_games(key)
        *ours, theirs = side_by_side(
            [*(_ready(game.draw) for game in games), diplomacy.rendering], _repeats(quick)
        )
        a_map = sum(ours) / sum(len(game.turns) for game in games)
        a_render = theirs / diplomacy.renders
        work = f"SVG map: {key}"
        yield Figure(work, duration(a_map), duration(a_render), a_map / a_render)


def size(quick: bool) -> Iterator[Figure]:
    """The usual size beside a tenth of it, and ten times the usual size beside it."""
    for key, (scenario, usual, pieces) in SIZED.items():
        counts = (usual // 10, usual) if quick else (usual // 10, usual, usual * 10)
        games = [Recording(key, scenario(count), 0, _SIZED_TURNS) for count in counts]
        seconds = side_by_side([_ready(game.from_posts_to_maps) for game in games], 3)
        a_turn = [whole / len(game.turns) for whole, game in zip(seconds, games, strict=True)]
        memory = [_peak_memory(game) for game in games]
        for small, large in pairwise(range(len(counts))):
            work = f"{counts[large]} {pieces} beside {counts[small]}, {key}"
            slow, fast = a_turn[large], a_turn[small]
            most, least = memory[large], memory[small]
            yield Figure(f"{work}: time", duration(slow), duration(fast), slow / fast, at_most=12)
            yield Figure(
                f"{work}: memory", f"{most:,} KiB", f"{least:,} KiB", most / least, at_most=10
            )


@cache
def demo_games(key: str) -> list[Recording]:
    return [Recording(key, demo(key).scenario, seed, _TURNS) for seed in range(_GAMES)]


def _repeats(quick: bool) -> int:
    return 3 if quick else 5


def _ready(run: Callable[[], object]) -> Work:
    return lambda: run


def _peak_memory(game: Recording) -> int:
    forget_games()
    tracemalloc.start()
    try:
        game.from_posts_to_maps()
        return tracemalloc.get_traced_memory()[1] // 1024
    finally:
        tracemalloc.stop()
