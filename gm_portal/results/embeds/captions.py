"""A result in a line or two of plain text, for link cards and feeds. Always the public view."""

from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from gm_portal.reports.document import phrase, said
from gm_portal.reports.lettering import one_line
from gm_portal.results.history import summary_of
from gm_portal.results.render_cache import kept
from gm_portal.results.reporting import title_of
from gm_portal.turns.models import Game, Resolution
from rules.events import PUBLIC
from rules.phrases import message

MAX_DESCRIPTION = 200
"""The most that a Twitter card takes."""


def game_caption(game: Game, language: str) -> str:
    return one_line(title_of(game, language))


def turn_caption(resolution: Resolution, language: str) -> str:
    turn = said(resolution.turn.title, language)
    if not resolution.is_withdrawn:
        return turn
    with translation.override(language):
        return _("%(turn)s (withdrawn)") % {"turn": turn}


def result_caption(resolution: Resolution, language: str) -> str:
    game = game_caption(resolution.turn.game, language)
    return f"{game} — {turn_caption(resolution, language)}"


def description_of(resolution: Resolution, language: str) -> str:
    """The summary. It is never empty, since Discourse shows no card without a description."""
    if resolution.is_withdrawn:
        return phrase("withdrawn", language)

    def write() -> str:
        summary = " ".join(said(line, language) for line in summary_of(resolution, PUBLIC))
        return Truncator(summary or _bare_description(resolution, language)).chars(MAX_DESCRIPTION)

    return kept(resolution, ("description", language), write)


def _bare_description(resolution: Resolution, language: str) -> str:
    ruleset = said(message(f"{resolution.turn.game.ruleset_key}.name"), language)
    if not resolution.turn.game.ruleset.has_map:
        return ruleset
    with translation.override(language):
        return _("%(ruleset)s: the map, the report, and dice that anyone can check.") % {
            "ruleset": ruleset
        }
