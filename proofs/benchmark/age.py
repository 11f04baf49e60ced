"""A turn of an old game beside a turn of a young one."""

import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any, NamedTuple

from django.db import connection
from django.test import Client

from gm_portal.turns.models import Game
from proofs.benchmark.figures import Figure, Unsound, duration
from proofs.benchmark.hosting import endless_battle, play_turn, tasks_at_once
from proofs.stack import Stack

YOUNG = 5


class Cost(NamedTuple):
    seconds: float
    queries: int


def measure(stack: Stack, quick: bool) -> Iterator[Figure]:
    age, samples = (50, 5) if quick else (500, 21)
    with tasks_at_once():
        old = game_before_turn(age)
        young = [game_before_turn(YOUNG) for _ in range(samples)]
        costs = [(costs_of_a_turn(old), costs_of_a_turn(game)) for game in young]
    for part in costs[0][0]:
        late, early = ([pair[side][part] for pair in costs] for side in (0, 1))
        slow, fast = (median(cost.seconds for cost in side) for side in (late, early))
        many, few = (max(cost.queries for cost in side) for side in (late, early))
        work = f"Turn {age} beside turn {YOUNG}, {part}"
        yield Figure(f"{work}: time", duration(slow), duration(fast), slow / fast, at_most=1.2)
        yield Figure(f"{work}: queries", str(many), str(few), many / few, at_most=1)


def game_before_turn(number: int) -> Game:
    game = endless_battle()
    for _ in range(number - 1):
        play_turn(game)
    return game


def costs_of_a_turn(game: Game) -> dict[str, Cost]:
    """Play the next turn; then a player opens its result, the game and the order page."""
    playing = _cost(lambda: play_turn(game))
    player = Client(SERVER_NAME="127.0.0.1")
    player.post(f"/join/{game.members.filter(role='player')[0].token}/")
    home = game.get_absolute_url()
    result = Game.objects.get(pk=game.pk).latest.turn.get_absolute_url()

    def look() -> None:
        for path in (result, home, f"{home}orders/1/"):
            if (status := player.get(path, follow=True).status_code) != 200:
                raise Unsound(f"{path} answered {status}.")

    return {"playing": playing, "pages": _cost(look)}


def _cost(work: Callable[[], None]) -> Cost:
    queries = 0

    def count(execute: Callable[..., Any], *query: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*query)

    start = time.perf_counter()
    with connection.execute_wrapper(count):
        work()
    return Cost(time.perf_counter() - start, queries)
