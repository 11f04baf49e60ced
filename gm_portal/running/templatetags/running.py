"""``{% load running %}``: the desk's place in the main menu."""

from django import template

from gm_portal.running.agenda import run_by
from gm_portal.turns.access import members_of

register = template.Library()


@register.simple_tag(takes_context=True)
def runs_a_game(context: template.Context) -> bool:
    request = context.get("request")
    # An error page may be drawn before the session and the user are known.
    if request is None or not hasattr(request, "user"):
        return False
    return run_by(members_of(request)).exists()
