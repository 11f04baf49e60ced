"""Hooks: named places in a lower room's page or message, which the rooms above it fill.

A room fills the hook NAME by having the template ``ROOM/hooks/NAME``. The lowest room comes first.
"""

from contextlib import suppress
from functools import cache

from django.apps import apps
from django.template import Context, Engine, Template, TemplateDoesNotExist
from django.utils.safestring import SafeString


def render_hook(name: str, context: Context) -> SafeString:
    return SafeString("".join(each.render(context).strip() for each in _fillings(name)))


@cache
def _fillings(name: str) -> list[Template]:
    names = (app.name.removeprefix("gm_portal.") for app in apps.get_app_configs())
    found = []
    for room in dict.fromkeys(each.partition(".")[0] for each in names):
        with suppress(TemplateDoesNotExist):
            found.append(Engine.get_default().get_template(f"{room}/hooks/{name}"))
    return found
