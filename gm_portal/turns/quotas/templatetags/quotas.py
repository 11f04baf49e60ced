"""`{% load quotas %}`"""

from typing import Any

from django import template
from django.utils.html import strip_tags

from gm_portal.site.templatetags.portal import moment
from gm_portal.turns.access import Access
from gm_portal.turns.quotas.warnings import warning_for

register = template.Library()


@register.inclusion_tag("turns/quotas/warnings.html", takes_context=True)
def game_warnings(context: template.Context, access: Access) -> dict[str, Any]:
    """Members see them on every page. Others only on the live one: the rest may be kept."""
    is_live = context["request"].path == access.game.get_absolute_url()
    if not (access.members or is_live):
        return {}
    return {
        "access": access,
        "path": context["request"].path,
        "warning": warning_for(access.game, lambda at: strip_tags(moment(at))),
    }
