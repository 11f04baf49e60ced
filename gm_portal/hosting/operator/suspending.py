"""Stopping a game, and letting it go on. Routes, turns and forum posts check its standing."""

from django.utils import timezone

from gm_portal.channels.notices.models import Notice
from gm_portal.turns.clock import deadlines
from gm_portal.turns.holding import hold
from gm_portal.turns.models import Game
from gm_portal.turns.quotas.models import Standing


def suspend(game: Game) -> None:
    with hold(game) as game:
        is_ticking = deadlines.clock_of(game).paused_at is None
        running = Standing.objects.filter(game=game, suspended_at=None)
        if running.update(suspended_at=timezone.now(), resumes_clock=is_ticking):
            deadlines.pause(game)
            notices = Notice.objects.filter(destination__member__game=game)
            notices.filter(status=Notice.Status.WAITING).delete()


def restore(game: Game) -> None:
    with hold(game) as game:
        suspended = Standing.objects.filter(game=game, suspended_at__isnull=False)
        if suspended.update(suspended_at=None) and game.standing.resumes_clock:
            deadlines.resume(game)
