"""Periodic work that outlasts a system clock which is set back."""

from datetime import datetime, timedelta
from typing import Any

from celery.beat import Scheduler
from django.utils import timezone

_SKEW = timedelta(minutes=1)


def beyond_now() -> datetime:
    """A stamp of the past that is later than this was made by a clock that ran ahead."""
    return timezone.now() + _SKEW


class SteadyScheduler(Scheduler):
    """Celery's own would wait until the clock had reached each entry's last run again."""

    max_interval = 5

    def tick(self, *arguments: Any, **options: Any) -> float:
        now = self.app.now()
        if ahead := [each for each in self.schedule.values() if (each.last_run_at or now) > now]:
            for entry in ahead:
                self.reserve(entry)
                self.apply_entry(entry)
            self.populate_heap()
        return super().tick(*arguments, **options)
