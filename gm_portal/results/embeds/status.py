"""What the live status picture says. It tells who has posted, and never what."""

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct

from gm_portal.reports.cards import Poster
from gm_portal.reports.document import phrase, said
from gm_portal.results.embeds.captions import game_caption
from gm_portal.results.reporting import in_words, outcome_of
from gm_portal.results.situation import Situation, situation_of
from gm_portal.turns.access import Access
from gm_portal.turns.models import Game, Turn


class Status(Struct, frozen=True):
    title: str
    turn: str
    deadline: str = ""
    posters: tuple[Poster, ...] = ()


def status_of(game: Game, language: str) -> Status:
    title = game_caption(game, language)
    situation = situation_of(Access(game))
    turn = situation.turn
    if turn is None:
        return Status(title, _ending(game, language))
    is_due = turn.status == Turn.Status.OPEN
    with translation.override(language):
        words = [said(turn.title, language), _hold_up(situation, turn)]
    return Status(
        title,
        " · ".join(filter(None, words)),
        in_words(turn.deadline, language) if is_due and turn.deadline else "",
        tuple(
            Poster(slot.seat.name, slot.seat.colour, slot.progress in ("posted", "declared"))
            for slot in situation.slots
        ),
    )


def _hold_up(situation: Situation, turn: Turn) -> str:
    if turn.status == Turn.Status.LOCKED:
        return _("orders are closed")
    count = sum(fight.turn is not None for fight in situation.fights)
    if not count:
        return ""
    words = ngettext("%(count)s battle under way", "%(count)s battles under way", count)
    return words % {"count": count}


def _ending(game: Game, language: str) -> str:
    if game.status == Game.Status.VOID:
        return phrase("withdrawn", language)
    over = phrase("title.over", language)
    outcome = outcome_of(game)
    if outcome is None:
        return over
    key = ("over.drawn", "over.won", "over.won_together")[min(len(outcome.winners), 2)]
    return f"{over} · {phrase(key, language, seats=outcome.winners)}"
