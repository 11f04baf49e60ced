"""The whole addresses of what other sites show. A private game's carry its sharing key."""

from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse

from gm_portal.results.addresses import picture_version, shared_url
from gm_portal.turns.models import Game, Resolution


def page_url(resolution: Resolution, language: str) -> str:
    return _of_result("results:turn", resolution, lang=language)


def embed_url(resolution: Resolution, language: str, **query: str) -> str:
    return _of_result("results:embed", resolution, lang=language, **query)


def card_url(resolution: Resolution, language: str, **query: str) -> str:
    return _of_picture("results:card", resolution, lang=language, **query)


def animation_url(resolution: Resolution, language: str) -> str:
    return _of_picture("results:animation", resolution, lang=language)


def game_url(game: Game, language: str) -> str:
    return _of_game("results:game", game, language)


def status_url(game: Game, language: str) -> str:
    return _of_game("results:status", game, language)


def feed_url(game: Game, language: str) -> str:
    return _of_game("results:feed", game, language)


def oembed_url(url: str) -> str:
    query = urlencode({"url": url, "format": "json"})
    return f"{settings.PUBLIC_URL}{reverse('results:oembed')}?{query}"


def _of_game(route: str, game: Game, language: str) -> str:
    return shared_url(game, reverse(route, args=[game.pk]), lang=language)


def _of_result(route: str, resolution: Resolution, **query: str) -> str:
    turn = resolution.turn
    return shared_url(turn.game, reverse(route, args=[turn.game_id, turn.number]), **query)


def _of_picture(route: str, resolution: Resolution, **query: str) -> str:
    version = picture_version(resolution)
    if resolution.is_withdrawn:
        # Whoever cached the picture for a year would otherwise never see the stamp.
        version += "w"
    return _of_result(route, resolution, **query, v=version)
