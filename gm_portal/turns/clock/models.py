from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gm_portal.turns.models import Game, Turn


def _every_day() -> list[int]:
    return list(range(7))


class Clock(models.Model):
    """How a game and its battles keep time."""

    class Mode(models.TextChoices):
        PERIOD = "period", _("A set time after each turn opens")
        TIMES = "times", _("At fixed clock times")
        OFF = "off", _("No deadlines")

    class Missed(models.TextChoices):
        WAIT = "wait", _("Wait, and show the GM who is late")
        DEFAULT = "default", _("Go on with the default orders")
        COMMANDER = "commander", _("Let the default commander play the seat")

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="clock")
    mode = models.CharField(_("Deadlines"), max_length=16, choices=Mode, default=Mode.PERIOD)
    period = models.DurationField(default=timedelta(hours=24))
    # For each seat of an open wave. With none, a slot lasts as long as a sealed turn.
    slot = models.DurationField(null=True, default=timedelta(hours=12))
    tactical_day = models.DurationField(default=timedelta(hours=24))
    battle_period = models.DurationField(default=timedelta(hours=6))
    # "HH:MM" in `zone`, on `weekdays` with Monday as 0.
    times = models.JSONField(default=list)
    weekdays = models.JSONField(default=_every_day)
    zone = models.CharField(max_length=64, default="UTC")
    least_notice = models.DurationField(default=timedelta(hours=4))
    grace = models.DurationField(default=timedelta(0))
    missed = models.CharField(
        _("When a deadline is missed"), max_length=16, choices=Missed, default=Missed.WAIT
    )
    paused_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"clock of {self.game_id}"


class Countdown(models.Model):
    """The clock's own notes on a turn's present wave. The deadline itself is the turn's."""

    turn = models.OneToOneField(Turn, models.CASCADE, primary_key=True, related_name="countdown")
    started_at = models.DateTimeField()
    # The time that was left when the game was paused.
    left = models.DurationField(null=True)
    # When to warn the players, and when to act on the deadline; each is cleared once done.
    warn_at = models.DateTimeField(null=True, db_index=True)
    act_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"countdown of turn {self.turn_id}"


class Adjustment(models.Model):
    """Why a deadline is not what the settings would give. Everyone who sees the game sees these."""

    class Kind(models.TextChoices):
        EXTENDED = "extended"
        PAUSED = "paused"
        RESUMED = "resumed"
        OUTAGE = "outage"

    game = models.ForeignKey(Game, models.CASCADE, related_name="clock_adjustments")
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.DurationField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.kind


class Heartbeat(models.Model):
    """One row: when a worker last ran the clock's tick. It shows that both are alive."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
