"""Keeping each game's size up to date, without weighing it for every request."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from gm_portal.accounts.models import User
from gm_portal.site.game_pages import rows_kept_by
from gm_portal.turns.models import Game, Member
from gm_portal.turns.quotas.models import Standing
from gm_portal.turns.quotas.sizes import size_of

_MOST_AT_ONCE = 20
# Some rows come with no change to the game, such as notices and pictures.
_WEIGHED_EVERY = timedelta(days=1)


def give_standing(game: Game, **_: object) -> None:
    if game.parent_id is None:
        gm = game.members.filter(role=Member.Role.GM).first()
        Standing.objects.create(game_id=game.pk, account_id=gm.user_id if gm else None)


def note_growth(game: Game, **_: object) -> None:
    Standing.objects.filter(game=game.parent_id or game.pk, has_changed=False).update(
        has_changed=True
    )


def midnight() -> datetime:
    return timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)


def weigh(standings: QuerySet[Standing]) -> None:
    for standing in standings:
        row = Standing.objects.filter(pk=standing.pk)
        # First, so that a change made during the weighing is not forgotten.
        row.update(has_changed=False)
        battles = Game.objects.filter(parent=standing.game_id).values_list("pk", flat=True)
        size = size_of(Game, [standing.game_id, *battles])
        before = standing.size if standing.weighed_at < midnight() else standing.size_at_midnight
        row.update(size=size, size_at_midnight=before or size, weighed_at=timezone.now())


def weigh_due() -> list[int]:
    """Give the rows that were weighed."""
    due = Q(has_changed=True) | Q(weighed_at__lt=timezone.now() - _WEIGHED_EVERY)
    rows = Standing.objects.filter(due).order_by("-has_changed", "weighed_at")[:_MOST_AT_ONCE]
    weigh(rows)
    return [row.pk for row in rows]


def library_size(account: User) -> int:
    """What an account keeps outside games: its library, and what it has yet to start."""
    kept = (
        size_of(rows.model, list(rows.values_list("pk", flat=True)))
        for rows in rows_kept_by(account)
    )
    return size_of(User, [account.pk]) + sum(kept)
