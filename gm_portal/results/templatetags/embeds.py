"""The parts that this app adds to the game's and the results' pages: `{% load embeds %}`."""

from typing import Any

from django import template

from gm_portal.reports.cards import CARD_SIZE
from gm_portal.results import addresses
from gm_portal.results.addresses import is_portal_public
from gm_portal.results.embeds.captions import (
    description_of,
    game_caption,
    result_caption,
    turn_caption,
)
from gm_portal.results.embeds.forum_codes import picture_codes, resizer_code
from gm_portal.results.embeds.framing import FRAME_WIDTH, frame_height, iframe
from gm_portal.results.lookup import published
from gm_portal.site.language import asked_language
from gm_portal.turns.models import Game, Resolution, Turn

register = template.Library()

_LOCALES = {"en": "en_GB", "ru": "ru_RU", "pl": "pl_PL"}


@register.simple_tag(takes_context=True)
def link_card(context: template.Context) -> dict[str, Any]:
    """For the page's ``resolution``, or else for its ``game``.

    It is in the game's language unless ``?lang=`` names another: a crawler's own means nothing.
    """
    game: Game = context["game"]
    language = asked_language(context["request"], game.language)
    resolution: Resolution | None = context.get("resolution")
    if resolution:
        title, url = result_caption(resolution, language), addresses.page_url(resolution, language)
        description = description_of(resolution, language)
    else:
        resolution = published(game, game.latest.turn.number)
        title, url = game_caption(game, language), addresses.game_url(game, language)
        description = (
            f"{turn_caption(resolution, language)}. {description_of(resolution, language)}"
        )
    return {
        "title": title,
        "description": description,
        "url": url,
        "locale": _LOCALES[language],
        "image": addresses.card_url(resolution, language),
        "image_alt": result_caption(resolution, language),
        "size": CARD_SIZE,
        "oembed": addresses.oembed_url(url),
        "feed": addresses.feed_url(game, language),
        "feed_title": game_caption(game, language),
    }


@register.inclusion_tag("results/embeds/game_codes.html")
def game_codes(game: Game, language: str) -> dict[str, Any]:
    """The status picture and the feed, ready to copy."""
    picture = addresses.status_url(game, language)
    page = addresses.game_url(game, language)
    return {
        "game": game,
        "language": language,
        "is_public": is_portal_public(),
        "codes": picture_codes(picture, page, game_caption(game, language)),
        "feed_url": addresses.feed_url(game, language),
    }


@register.inclusion_tag("results/embeds/animation_codes.html")
def animation_codes(turn: Turn, language: str) -> dict[str, Any]:
    resolution = published(turn.game, turn.number)
    picture = addresses.animation_url(resolution, language)
    page = addresses.page_url(resolution, language)
    return {
        "turn": turn,
        "language": language,
        "codes": picture_codes(picture, page, result_caption(resolution, language)),
    }


@register.simple_tag
def frame_codes(turn: Turn, language: str) -> dict[str, str]:
    resolution = published(turn.game, turn.number)
    height = frame_height(resolution, FRAME_WIDTH)
    return {"iframe": iframe(resolution, language, FRAME_WIDTH, height), "resizer": resizer_code()}


@register.filter
def receipt_turns(turn: Turn) -> str:
    """The turns under which a browser may have kept this one's receipts: it and any it replays."""
    numbers = [turn.number]
    while turn.replays:
        turn = turn.replays
        numbers.append(turn.number)
    return " ".join(map(str, numbers))
