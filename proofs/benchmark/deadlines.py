"""Many games due at one moment, beside Celery tasks that do one UPDATE each."""

import time
from collections.abc import Callable, Iterator
from statistics import mean

from django.db.models import Count, F, Sum
from django.utils import timezone

from gm_portal.celery import app
from gm_portal.turns import dispatch
from gm_portal.turns.clock.models import Clock, Countdown
from gm_portal.turns.clock.tasks import tick
from gm_portal.turns.models import Game, Resolution, Seat, Turn
from proofs.benchmark.figures import Figure, Unsound, rate
from proofs.benchmark.hosting import endless_battle, post
from proofs.stack import Stack

_WORKER_PROCESSES = 2
_SECONDS_TO_FINISH = 300


@app.task
def send_each(task: str, rows: list[int]) -> None:
    """One task that sends the others, as the clock's tick does."""
    for row in rows:
        dispatch.send(task, row)


@app.task
def update_one(seat_id: int) -> None:
    Seat.objects.filter(pk=seat_id).update(colour=F("colour") + 1)


def measure(stack: Stack, quick: bool) -> Iterator[Figure]:
    total = 100 if quick else 1000
    stack.start_worker("--concurrency", _WORKER_PROCESSES)
    stack.start_beat()
    games = [endless_battle() for _ in range(total)]
    turns = [post(game, "Guard").pk for game in games]
    Clock.objects.filter(game__in=games).update(missed=Clock.Missed.DEFAULT)
    seats = list(Seat.objects.filter(game__in=games).values_list("pk", flat=True))
    results = Resolution.objects.filter(turn__gte=turns[0], turn__number=1)

    _update_rate(seats[:100])
    # Not afterwards, when the worker is busy drawing the new results' maps.
    plain = mean(_update_rate(seats) for _ in range(2))
    now = timezone.now()
    Turn.objects.filter(pk__in=turns).update(deadline=now)
    Countdown.objects.filter(turn__in=turns).update(warn_at=None, act_at=now)
    tick.delay()
    resolving = _seconds_until(lambda: results.filter(status="ready").count() >= total)
    # Repeats that the tick and the sweep sent meanwhile are still queued, and are paid for here.
    results.update(status="approved", sent_at=timezone.now())
    send_each.delay(dispatch.PUBLISH, list(results.values_list("pk", flat=True)))
    publishing = _seconds_until(lambda: results.filter(status="published").count() >= total)

    _require_once_each(games)
    ours = total / (resolving + publishing)
    work = f"{total:,} games due at once and published"
    yield Figure(work, rate(ours), rate(plain), ours / plain, at_least=0.12)


def _update_rate(seats: list[int]) -> float:
    def done() -> int:
        colours: int = Seat.objects.aggregate(sum=Sum("colour"))["sum"]
        return colours

    goal = done() + len(seats)
    send_each.delay(update_one.name, seats)
    return len(seats) / _seconds_until(lambda: done() >= goal)


def _seconds_until(is_done: Callable[[], bool]) -> float:
    start = time.perf_counter()
    while not is_done():
        if time.perf_counter() > start + _SECONDS_TO_FINISH:
            raise Unsound(f"The worker had not finished after {_SECONDS_TO_FINISH} seconds.")
        time.sleep(0.1)
    return time.perf_counter() - start


def _require_once_each(games: list[Game]) -> None:
    turns = Turn.objects.filter(game__in=games, number__gt=0).annotate(runs=Count("resolutions"))
    found = sorted(turns.values_list("game", "number", "status", "runs"))
    expected = sorted(
        (game.pk, *turn) for game in games for turn in ((1, "published", 1), (2, "open", 0))
    )
    if found != expected:
        raise Unsound("Some game was not resolved and published exactly once.")
