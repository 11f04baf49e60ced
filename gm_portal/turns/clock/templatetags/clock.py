"""``{% load clock %}``: what a game's page says of its clock."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone
from django.utils.timesince import timesince

from gm_portal.turns.clock.deadlines import clock_of, late_seats
from gm_portal.turns.clock.models import Adjustment
from gm_portal.turns.models import Turn

register = template.Library()


@register.filter
def length_of_time(length: timedelta) -> str:
    now = timezone.now()
    return timesince(now - length, now)


@register.inclusion_tag("turns/clock/notices.html")
def clock_notices(turn: Turn | None) -> dict[str, Any]:
    """A pause, who is late, and why this turn's deadline has moved."""
    if turn is None or turn.status != Turn.Status.OPEN:
        return {}
    clock = clock_of(turn.game)
    moves = turn.game.clock_adjustments.filter(
        kind__in=(Adjustment.Kind.EXTENDED, Adjustment.Kind.OUTAGE), at__gte=turn.opened_at
    )
    has_grace = turn.deadline and turn.deadline + clock.grace > timezone.now()
    return {
        "is_paused": clock.paused_at is not None,
        "late": late_seats(turn),
        "grace_ends": turn.deadline + clock.grace if turn.deadline and has_grace else None,
        "adjustments": moves[:2],
    }
