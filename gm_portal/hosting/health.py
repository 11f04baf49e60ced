"""Whether the parts behind the web process are alive."""

from datetime import timedelta

from django.utils import timezone

from gm_portal.turns.clock.enforcing import last_beat

LONGEST_SILENCE = timedelta(seconds=60)
"""Four of the clock's ticks."""

_STARTED = timezone.now()


def worker_and_clock_run() -> bool:
    """A tick needs the clock, the broker and a worker. A portal that has just started has time."""
    # A tick that is dated ahead says nothing of the present.
    moments = (last_beat() or _STARTED, _STARTED)
    return any(abs(timezone.now() - moment) < LONGEST_SILENCE for moment in moments)
