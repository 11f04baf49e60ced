"""Changes to a GM's library."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from gm_portal.accounts.models import User
from rules.entries import MAX_NAME
from tactical.library.profiles import Profile
from tactical.models import OwnProfile

MAX_PROFILES = 1000
"""Of one GM, for one game."""


@contextmanager
def held(user: User) -> Iterator[None]:
    """A transaction in which no other import reads or changes this GM's library."""
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        yield


def has_room(user: User, ruleset_key: str, more: int = 1) -> bool:
    own = OwnProfile.objects.filter(owner=user, ruleset_key=ruleset_key, replaces="")
    return own.count() + more <= MAX_PROFILES


def full_notice() -> str:
    text = _(
        "A library holds up to %(limit)s profiles of your own for each game. Delete some first."
    )
    return text % {"limit": MAX_PROFILES}


def keep(user: User, profile: Profile) -> str:
    """Store a profile, which is new if it has no key, and give its key."""
    row = _rows(user, profile).first() if profile.key else None
    row = row or OwnProfile(owner=user, ruleset_key=profile.ruleset_key)
    row.replaces = profile.key if profile.shipped_as else ""
    row.name = profile.name
    row.aliases = list(profile.aliases)
    row.figures = profile.figures
    row.notes = profile.notes
    row.is_imported |= profile.origin == "imported"
    row.save()
    return row.replaces or str(row.pk)


def discard(user: User, profile: Profile) -> None:
    """Delete the GM's own profile, or give a shipped one its first figures back."""
    _rows(user, profile).delete()


def free_name(name: str, is_taken: Callable[[str], bool], *, numbered: bool = False) -> str:
    """The name, cut to the limit, with the first number that makes it free if it needs one."""
    endings = (f" {number}" if numbered or number > 1 else "" for number in count(1))
    names = (name[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in names if not is_taken(each))


def _rows(user: User, profile: Profile) -> QuerySet[OwnProfile]:
    rows = OwnProfile.objects.filter(owner=user, ruleset_key=profile.ruleset_key)
    return rows.filter(replaces=profile.key) if profile.shipped_as else rows.filter(pk=profile.key)
