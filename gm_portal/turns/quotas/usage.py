"""How many games and bytes an account, a visitor and all practice may keep."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext_lazy as _

from gm_portal.accounts.models import User
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.models import Game
from gm_portal.turns.quotas.models import Standing
from gm_portal.turns.quotas.weighing import library_size, midnight, weigh
from gm_portal.turns.signals import quota_filled

MEGABYTE = 2**20
ACCOUNT_GAMES = 50
ACCOUNT_BYTES = 250 * MEGABYTE
VISITOR_GAMES = 20
VISITOR_BYTES = 10 * MEGABYTE
PRACTICE_GAMES = 2000
PRACTICE_BYTES = 500 * MEGABYTE
DAILY_GROWTH = 2 * MEGABYTE
"""For a game past a quota that is not its players' own: it is slowed, and never stopped."""

_REASONS = {
    "account_games": _(
        "This account has reached its quota of games: %(games)s. "
        "Delete a game, or ask the portal's operator for more."
    ),
    "account_bytes": _(
        "This does not fit in the account's quota of %(megabytes)s MB. "
        "Delete a game or a campaign, or ask the portal's operator for more."
    ),
    "visitor": _(
        "Practice games from your address have reached their quota "
        "(games: %(games)s, MB: %(megabytes)s). Delete one under “My link”."
    ),
    "practice": _("The portal has no room for more practice games. Try again tomorrow."),
    "slowed": _(
        "This game is past its quota of space, and has used today's extra room. It goes on "
        "at 00:00 UTC, and its deadline waits. The GM can free space or ask the operator for more."
    ),
}


@dataclass(frozen=True)
class Use:
    games: int
    most_games: int
    size: int
    most_bytes: int

    @property
    def is_full(self) -> bool:
        return self.size >= self.most_bytes

    @property
    def has_room_for_a_game(self) -> bool:
        return self.games < self.most_games and not self.is_full


class OverQuota(Conflict):
    def __init__(self, reason: str, use: Use) -> None:
        Exception.__init__(self, reason)
        self.code = "quota"
        limits = {"games": use.most_games, "megabytes": use.most_bytes // MEGABYTE}
        self._text = _REASONS[reason] % limits

    def __str__(self) -> str:
        return self._text


def account_use(account: User, *, with_library: bool = True) -> Use:
    games, megabytes = account.most_games, account.most_megabytes
    return _use(
        account.standings.all(),
        ACCOUNT_GAMES if games is None else games,
        ACCOUNT_BYTES if megabytes is None else megabytes * MEGABYTE,
        library_size(account) if with_library else 0,
    )


def practice_use() -> Use:
    return _use(Standing.objects.filter(game__is_practice=True), PRACTICE_GAMES, PRACTICE_BYTES)


@contextmanager
def one_more_game(account: User) -> Iterator[None]:
    """A transaction in which to create the account's game. ``OverQuota`` undoes it."""
    changed = account.standings.filter(has_changed=True)
    weigh(changed.all())
    shed_pictures(account)
    with transaction.atomic():
        use = account_use(User.objects.select_for_update(no_key=True).get(pk=account.pk))
        if not use.has_room_for_a_game:
            raise OverQuota("account_bytes" if use.is_full else "account_games", use)
        yield
        weigh(changed.all())
        require_space(account)


@contextmanager
def one_more_practice_game(visitor: str) -> Iterator[None]:
    changed = Standing.objects.filter(visitor=visitor, has_changed=True)
    weigh(changed.all())
    shed_pictures(visitor)
    with transaction.atomic():
        for reason, use in (("visitor", _visitor_use(visitor)), ("practice", practice_use())):
            if not use.has_room_for_a_game:
                raise OverQuota(reason, use)
        yield
        weigh(changed.all())


def shed_pictures(holder: User | str) -> None:
    """Empty a full quota of pictures: any reader can order them, and they can be drawn again."""
    if isinstance(holder, User):
        use, standings = account_use(holder), holder.standings.all()
    else:
        use, standings = _visitor_use(holder), Standing.objects.filter(visitor=holder)
    if use.is_full:
        roots = standings.values("game")
        games = Game.objects.filter(Q(pk__in=roots) | Q(parent__in=roots))
        if any(freed for _receiver, freed in quota_filled.send(Game, games=games)):
            weigh(standings)


def require_space(account: User) -> None:
    if (use := account_use(account)).is_full:
        raise OverQuota("account_bytes", use)


def require_room_to_grow(standing: Standing) -> None:
    """Stop a game only for the one whose quota is full. Other people's games are slowed."""
    is_today = standing.weighed_at >= midnight()
    is_spent = is_today and standing.size - standing.size_at_midnight >= DAILY_GROWTH
    if standing.visitor:
        if (use := _visitor_use(standing.visitor)).is_full:
            raise OverQuota("visitor", use)
        if is_spent and (use := practice_use()).is_full:
            raise OverQuota("slowed", use)
    elif account := standing.account:
        # The library is left out: it is dear to weigh, and cannot grow past the quota itself.
        if (use := account_use(account, with_library=False)).is_full:
            if not standing.has_others(Q(user=account)):
                raise OverQuota("account_bytes", use)
            if is_spent:
                raise OverQuota("slowed", use)
    elif is_spent and standing.size >= ACCOUNT_BYTES:
        raise OverQuota("slowed", Use(1, 1, standing.size, ACCOUNT_BYTES))


def pass_on(game: Game, account: User | None) -> None:
    """Count a game in its new GM's quota, if it fits: handing over must make no room from air."""
    if account is None:
        return
    use = account_use(account)
    if use.has_room_for_a_game:
        Standing.objects.filter(game=game, size__lte=use.most_bytes - use.size).update(
            account=account
        )


def _visitor_use(visitor: str) -> Use:
    return _use(Standing.objects.filter(visitor=visitor), VISITOR_GAMES, VISITOR_BYTES)


def _use(standings: QuerySet[Standing], most_games: int, most_bytes: int, more: int = 0) -> Use:
    found = standings.aggregate(games=Count("pk"), total=Sum("size", default=0))
    return Use(found["games"], most_games, found["total"] + more, most_bytes)
