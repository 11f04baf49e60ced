"""What a game's members are told before it, or its GM's account, is deleted."""

from collections.abc import Callable
from datetime import datetime

from django.utils.translation import gettext as _

from gm_portal.turns.models import Game, Member


def warning_for(game: Game, write: Callable[[datetime], str]) -> str:
    """Empty if there is nothing to tell. ``write`` puts a moment into words."""
    gms = Member.objects.filter(game=game.root, role=Member.Role.GM)
    fields = ("game__standing__delete_at", "user__delete_at", "game__standing__has_no_gm")
    deleted_at, leaves_at, has_no_gm = gms.values_list(*fields).first() or (None, None, False)
    if deleted_at:
        return _(
            "The GM has asked to delete this game. On %(when)s it goes, with all its reports and "
            "maps. Save what you want to keep."
        ) % {"when": write(deleted_at)}
    if leaves_at:
        return _(
            "The GM's account will be deleted on %(when)s. The game stays: a co-GM takes it over, "
            "or else it publishes its results by itself."
        ) % {"when": write(leaves_at)}
    if has_no_gm:
        return _(
            "This game has no GM, and publishes its results by itself. "
            "The portal's operator can appoint a new one."
        )
    return ""
