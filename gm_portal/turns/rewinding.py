"""Which of a campaign's battles a rollback voids, and how far back it takes the others."""

from dataclasses import dataclass

from django.db.models import QuerySet

from gm_portal.turns.models import Game, Resolution, Turn


@dataclass(frozen=True)
class Rewind:
    """A battle that stays, with the results that it loses. With none, it only ceases to be over."""

    battle: Game
    turns: list[Turn]


def turns_withdrawn_by(turn: Turn) -> QuerySet[Turn]:
    """The published turns that rolling back to before this one withdraws, itself first."""
    return turn.game.turns.filter(status=Turn.Status.PUBLISHED, number__gte=turn.number)


def battles_voided_by(turn: Turn) -> QuerySet[Game]:
    battles = turn.game.battles.exclude(status=Game.Status.VOID)
    return battles.filter(opened_by__turn__in=turns_withdrawn_by(turn)).order_by("created_at")


def battles_rewound_by(turn: Turn, *, keep_orders: bool) -> list[Rewind]:
    """Battles go back to the turn's end if its orders are kept, and otherwise to its start."""
    assert turn.base is not None
    first_day = turn.base.turn.number + keep_orders
    battles = turn.game.battles.exclude(status=Game.Status.VOID)
    rewinds = []
    for battle in battles.filter(opened_by__turn__number__lt=turn.number).order_by("created_at"):
        turns = list(battle.turns.filter(number__gt=0))
        published = [each for each in turns if each.status == Turn.Status.PUBLISHED]
        lost = [each for each in published if _day_of(each) >= first_day]
        if battle.status == Game.Status.RUNNING:
            is_changed = battle.is_playing_out
        else:
            is_changed = bool(turns) and _day_of(turns[-1]) >= first_day
        if lost or is_changed:
            rewinds.append(Rewind(battle, lost))
    return rewinds


def is_counted(battle: Game) -> bool:
    """Whether a result that stands has read the battle's outcome, or its campaign is over."""
    campaign = battle.root
    results = Resolution.objects.filter(
        turn__game=campaign,
        turn__status=Turn.Status.PUBLISHED,
        status=Resolution.Status.PUBLISHED,
        turn__number__gt=battle.opened_by.turn.number if battle.opened_by else 0,
    )
    return campaign.status != Game.Status.RUNNING or any(
        battle.battle_id in result.frozen.inputs.outcomes for result in results.only("frozen_json")
    )


def _day_of(turn: Turn) -> int:
    """Turns stored by release 0.1 have no ``campaign_day``, so their times must tell it."""
    if turn.campaign_day is not None:
        return turn.campaign_day
    times = turn.resolutions.filter(status=Resolution.Status.PUBLISHED)
    closed_at = times.values_list("published_at", flat=True).first() or turn.opened_at
    days = turn.game.root.turns.filter(opened_at__lte=closed_at, base__isnull=False)
    return days.values_list("base__turn__number", flat=True).last() or 0
