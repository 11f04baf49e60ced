"""A game's published turns, newest first, with the battles that each began."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Max, Min, Q, QuerySet

from gm_portal.turns.models import Game, Resolution, Turn
from rules.events import Viewer, seen_by
from rules.phrases import Message

_MOST_LINES = 4


@dataclass(frozen=True)
class Entry:
    resolution: Resolution
    summary: Sequence[Message]
    battles: Sequence[Game]


def results_of(game: Game) -> QuerySet[Resolution]:
    """Every result that was published, withdrawn ones too."""
    results = Resolution.objects.filter(turn__game=game, status=Resolution.Status.PUBLISHED)
    light = results.select_related("turn").defer("frozen_json", "state_json", "record_json")
    return light.order_by("-turn__number")


def entries_of(game: Game, results: Iterable[Resolution], viewer: Viewer) -> list[Entry]:
    results = list(results)
    battles = list(game.battles.filter(opened_by__in=results).order_by("created_at"))
    return [
        Entry(
            result,
            summary_of(result, viewer)[:_MOST_LINES],
            [battle for battle in battles if battle.opened_by_id == result.pk],
        )
        for result in results
    ]


def summary_of(resolution: Resolution, viewer: Viewer) -> list[Message]:
    return [each.message for each in seen_by(viewer, resolution.events) if each.level == "summary"]


def neighbours_of(turn: Turn) -> dict[str, int | None]:
    """The numbers of the ``previous`` and ``next`` results that stand.

    A withdrawn turn lies between the result that it began from and the one in its place.
    """
    if turn.status == Turn.Status.VOID:
        later = replacement_of(turn)
        return {
            "previous": turn.base.turn.number if turn.base else None,
            "next": later.number if later and later.game_id == turn.game_id else None,
        }
    return Turn.objects.filter(game_id=turn.game_id, status=Turn.Status.PUBLISHED).aggregate(
        previous=Max("number", filter=Q(number__lt=turn.number)),
        next=Min("number", filter=Q(number__gt=turn.number)),
    )


def withdrawals_of(game: Game) -> QuerySet[Turn]:
    """The turns that were locked and then voided unpublished, newest first."""
    return game.turns.exclude(withdrawal_json="").defer("start_json").order_by("-number")


def replacement_of(turn: Turn) -> Turn | None:
    """The result that stands in a withdrawn turn's place."""
    later: Turn | None = turn
    while later and later.status == Turn.Status.VOID:
        later = later.successors.last()
    return later if later and later.status == Turn.Status.PUBLISHED else None
