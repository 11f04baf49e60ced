"""Games against the default commander, which anyone may start and which are not kept."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from gm_portal.playing.shipped import Shipped
from gm_portal.turns.creation import create_game
from gm_portal.turns.models import Game, Member, Turn
from gm_portal.turns.quotas import usage
from gm_portal.turns.quotas.models import Standing
from rules.registry import playable, scenario_files

KEPT_FOR = timedelta(days=14)
MOST_AN_HOUR = 200
"""On the whole portal, so that a crowd of addresses cannot take all its room at once."""


def practice_games() -> list[str]:
    return [key for key, each in playable().items() if each.has_commander and scenario_files(key)]


def start_practice(scenario: Shipped, seat: str, language: str, visitor: str) -> Member:
    """Host the scenario with commanders in the other seats, and give the player's place.

    ``visitor`` is whose quota it counts in. Raises ``OverQuota``.
    """
    with usage.one_more_practice_game(visitor):
        game = create_game(
            scenario.file(language),
            commanded=[other for other in scenario.seat_names if other != seat],
            is_practice=True,
            auto_publish=Game.AutoPublish.ALWAYS,
        )
        Standing.objects.filter(game=game).update(visitor=visitor)
    return game.members.get(seat__name=seat)


def is_crowded() -> bool:
    recent = timezone.now() - timedelta(hours=1)
    started = Game.objects.filter(is_practice=True, parent=None, created_at__gt=recent)
    return started.count() >= MOST_AN_HOUR


def prune_practice() -> None:
    """Delete every practice game in which no turn has opened for ``KEPT_FOR``."""
    cutoff = timezone.now() - KEPT_FOR
    old = Game.objects.filter(is_practice=True, parent=None, created_at__lt=cutoff)
    idle = old.annotate(last=Max("turns__opened_at")).filter(last__lt=cutoff)
    fighting = Turn.objects.filter(game__parent__isnull=False, opened_at__gte=cutoff)
    for game in idle.exclude(pk__in=fighting.values("game__parent")).only("pk"):
        game.delete()
