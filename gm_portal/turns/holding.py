"""The one lock under which a game changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from gm_portal.site.prepared import prepared
from gm_portal.turns.models import Game, Turn


@contextmanager
def hold(game: Game) -> Iterator[Game]:
    """A transaction in which nobody else changes the game. It yields the game as it now is.

    A campaign and its battles share the campaign's row lock, so they cannot deadlock. SQLite has
    no row locks; its transactions are IMMEDIATE, which does the same for the whole database.
    """
    with transaction.atomic():
        root = next(iter(_locked(game.parent_id or game.pk)), None)
        if root is None:
            raise Game.DoesNotExist
        yield root.battles.get(pk=game.pk) if game.parent_id else root


@prepared
def _locked(game_id: str) -> QuerySet[Game]:
    return Game.objects.select_for_update(no_key=True).filter(pk=game_id)


@contextmanager
def hold_turn(turn: Turn) -> Iterator[Turn]:
    """Hold a turn's game, and yield the turn as it now is."""
    with hold(turn.game) as game:
        yield game.turns.get(pk=turn.pk)


def raise_revision(game: Game) -> None:
    """Make every resolution so far stale. The game must be held."""
    game.revision += 1
    game.save(update_fields=["revision"])
