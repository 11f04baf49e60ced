"""The rules of each game, and one game's rulings sheet."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gm_portal.results.copying import choice_of, copy_box, remember
from gm_portal.results.lookup import picture_look
from gm_portal.results.render_cache import conditional
from gm_portal.results.rulebook import house_rules_of, introductions, rulebook_of, rulings_of
from gm_portal.results.samples import sample_svg
from gm_portal.site.language import asked_language, page_language
from gm_portal.turns.access import access_of
from rules.phrases import message
from rules.registry import get_ruleset, playable, scenario_files
from rules.ruleset import AnyRuleset


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    page_language(request)
    return render(request, "results/rules_index.html", {"rulesets": introductions()})


@require_safe
def rules(request: HttpRequest, ruleset_key: str) -> HttpResponse:
    context = rulebook_of(_ruleset(ruleset_key), page_language(request), {})
    context |= {"key": ruleset_key, "about": message(f"{ruleset_key}.about")}
    return render(request, "results/rules.html", context)


@require_safe
@cache_control(public=True, max_age=3600)
def sample(request: HttpRequest, ruleset_key: str) -> HttpResponse:
    if not (_ruleset(ruleset_key).has_map and scenario_files(ruleset_key)):
        raise Http404
    svg = sample_svg(ruleset_key, *picture_look(request, "en"))
    return conditional(request, HttpResponse(svg, content_type="image/svg+xml"))


@require_safe
@cache_control(private=True, no_cache=True)
def rulings(request: HttpRequest, game_id: str) -> HttpResponse:
    access = access_of(request, game_id)
    game = access.game
    context = rulebook_of(game.ruleset, page_language(request), house_rules_of(game))
    sheet = rulings_of(game, asked_language(request, game.language))
    context |= {"access": access, "copy": copy_box(sheet, choice_of(request))}
    context |= {"about": message(f"{game.ruleset_key}.about")}
    return remember(request, render(request, "results/rulings.html", context))


def _ruleset(key: str) -> AnyRuleset:
    if key not in playable():
        raise Http404
    return get_ruleset(key)
