"""A game also grows with no request, by its clock and its commanders. Past a quota they wait."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from gm_portal.turns.clock.deadlines import extend
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.models import Game, Turn
from gm_portal.turns.quotas import usage, weighing
from gm_portal.turns.quotas.models import Standing

# Players get a day from the next midnight, when a slowed game takes orders again.
_FROM_MIDNIGHT = timedelta(days=2)


def review() -> None:
    """Weigh what has changed, and hold back or release the games that this concerns."""
    weighed = Q(pk__in=weighing.weigh_due())
    standings = Standing.objects.select_related("account")
    for holder in {each.visitor or each.account for each in standings.filter(weighed)}:
        if holder:
            usage.shed_pictures(holder)
    for standing in standings.filter(weighed | Q(held_back_at__isnull=False)):
        try:
            usage.require_room_to_grow(standing)
        except usage.OverQuota:
            hold_back(standing)
        else:
            if standing.held_back_at:
                Standing.objects.filter(pk=standing.pk).update(held_back_at=None)


def hold_back(standing: Standing) -> None:
    """Leave the game's locked turns in the queue, and let no deadline pass meanwhile."""
    if standing.held_back_at is None:
        Standing.objects.filter(pk=standing.pk).update(held_back_at=timezone.now())
    until = weighing.midnight() + _FROM_MIDNIGHT
    games = Game.objects.filter(Q(pk=standing.game_id) | Q(parent=standing.game_id))
    for turn in Turn.objects.filter(game__in=games, status=Turn.Status.OPEN, deadline__lt=until):
        assert turn.deadline is not None
        with suppress(Conflict):
            extend(turn, until - turn.deadline, seen=turn.deadline)
