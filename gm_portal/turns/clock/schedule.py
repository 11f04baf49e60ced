"""When a wave that opens at some moment is due."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from gm_portal.turns.clock.models import Clock
from gm_portal.turns.models import Game, Turn


def due(clock: Clock, turn: Turn, start: datetime) -> datetime | None:
    if clock.mode == Clock.Mode.OFF:
        return None
    length: timedelta = clock.tactical_day if turn.battle_ids else clock.period
    if turn.game.parent_id:
        # A battle must fit several rounds into its campaign's day, whatever the campaign's mode.
        length = clock.battle_period
    elif clock.mode == Clock.Mode.TIMES:
        return next_clock_time(clock, start + clock.least_notice)
    elif clock.slot and turn.wave < len(turn.waves) and turn.waves[turn.wave].is_open:
        length = clock.slot
    return start + length


def in_effect(game: Game, mode: str, *, has_slot: bool = True) -> list[str]:
    """The settings that do something in a game and its battles, in this mode."""
    ruleset = game.root.ruleset
    by_period, by_times = mode == Clock.Mode.PERIOD, mode == Clock.Mode.TIMES
    acts = {
        "mode": True,
        "period": by_period and (ruleset.has_sealed_waves or not has_slot),
        "slot": by_period and ruleset.has_open_waves(game.root.latest.state),
        "tactical_day": by_period and ruleset.has_battles,
        "battle_period": (by_period or by_times) and ruleset.has_battles,
        "times": by_times,
        "weekdays": by_times,
        "least_notice": by_times,
        # Notices use the zone, and Extend gives a deadline, in every mode.
        "zone": True,
        "grace": True,
        "missed": True,
    }
    return [name for name, is_used in acts.items() if is_used]


def next_clock_time(clock: Clock, after: datetime) -> datetime:
    """The first of the clock's times after a moment.

    A time that daylight saving skips falls an hour later, and one that it repeats counts once.
    """
    zone = ZoneInfo(clock.zone)
    today = after.astimezone(zone).date()
    for day in (today + timedelta(days=ahead) for ahead in range(8)):
        local = (datetime.combine(day, time.fromisoformat(at), zone) for at in clock.times)
        later = [moment for at in local if (moment := at.astimezone(UTC)) > after]
        if later and day.weekday() in clock.weekdays:
            return min(later)
    raise ValueError("a clock with fixed times needs a time and a weekday")
