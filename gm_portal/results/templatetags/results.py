"""Tags and filters of a game's pages: `{% load results %}`."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy

from gm_portal.reports.svg import write_svg
from gm_portal.results.reporting import title_of
from gm_portal.turns.access import Access
from gm_portal.turns.models import Game
from rules.phrases import Value, message, say
from rules.scene import Scene

register = template.Library()

_TABS = (
    ("results:game", pgettext_lazy("tab", "Game")),
    ("results:history", gettext_lazy("History")),
    ("results:rulings", gettext_lazy("Rules")),
    ("results:dice", gettext_lazy("Dice")),
)
_REVIEW_TABS = (
    ("running:review", pgettext_lazy("tab", "Review")),
    ("running:paste", pgettext_lazy("tab", "Paste")),
)
# These belong to a campaign as a whole, so a battle's lead to its campaign's.
_SETTING_TABS = (
    ("running:members", gettext_lazy("People")),
    ("running:clock", pgettext_lazy("tab", "Clock")),
    ("running:settings", gettext_lazy("Settings")),
    ("channels:posting", pgettext_lazy("tab", "Posting")),
)
_MEMBER_TABS = (
    ("channels:notices", gettext_lazy("Notices")),
    ("playing:own", gettext_lazy("My link")),
)


@register.filter
def said(value: Value) -> str:
    """A rules message in the reader's language."""
    return say(value, get_language())


@register.filter
def game_title(game: Game) -> str:
    return title_of(game, get_language())


@register.filter
def ruleset_name(key: str) -> str:
    return said(message(f"{key}.name"))


@register.filter
def inline_svg(scene: Scene) -> SafeString:
    return mark_safe(write_svg(scene, get_language(), theme="page"))


@register.inclusion_tag("results/tabs.html", takes_context=True)
def game_tabs(context: template.Context, access: Access) -> dict[str, Any]:
    """The tabs that this reader may use. ``tab`` in the context names the current one's route."""
    game, request = access.game, context["request"]

    def links(tabs: tuple[tuple[str, Any], ...], owner: Game) -> list[dict[str, Any]]:
        found = ((name, label, reverse(name, args=[owner.pk])) for name, label in tabs)
        return [
            {
                "label": label,
                "url": url,
                "is_current": url == request.path or name == context.get("tab"),
            }
            for name, label, url in found
        ]

    own = links(_REVIEW_TABS, game) + links(_SETTING_TABS, game.root) if access.is_gm else []
    own += links(_MEMBER_TABS, game.root) if access.members else []
    return {
        "tabs": links(_TABS, game),
        "own_tabs": own,
        "current": next((tab for tab in own if tab["is_current"]), None),
    }
