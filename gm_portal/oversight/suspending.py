"""Stopping a game, and letting it go on. ``turns.access`` hides a suspended game's routes."""

from datetime import timedelta

from django.utils import timezone

from gm_portal.clock import deadlines
from gm_portal.notices.models import Notice
from gm_portal.turns.holding import hold
from gm_portal.turns.models import Game
from gm_portal.upkeep.models import Standing

_UNTIL_RESTORED = timedelta(days=36_500)


def suspend(game: Game) -> None:
    with hold(game) as game:
        now = timezone.now()
        is_ticking = deadlines.clock_of(game).paused_at is None
        running = Standing.objects.filter(game=game, suspended_at=None)
        if running.update(suspended_at=now, resumes_clock=is_ticking):
            deadlines.pause(game)
            game.posting_targets.update(rests_until=now + _UNTIL_RESTORED)
            notices = Notice.objects.filter(destination__member__game=game)
            notices.filter(status=Notice.Status.WAITING).delete()


def restore(game: Game) -> None:
    with hold(game) as game:
        if Standing.objects.filter(game=game, suspended_at__isnull=False).update(suspended_at=None):
            game.posting_targets.update(rests_until=timezone.now())
            if game.standing.resumes_clock:
                deadlines.resume(game)
