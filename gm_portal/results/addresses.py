"""The addresses that posts print and other sites show. A private game's carry its sharing key."""

from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.urls import reverse

from gm_portal.turns.models import Game, Resolution

_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".home", ".internal", ".home.arpa", ".test")


def shared_url(game: Game, path: str, **query: str) -> str:
    """A whole address for a forum. A private game's has the key that lets a reader in."""
    if game.root.visibility == Game.Visibility.PRIVATE:
        query["key"] = game.root.share_key
    return settings.PUBLIC_URL + path + (f"?{urlencode(query)}" if query else "")


def picture_version(resolution: Resolution) -> str:
    """The ``v`` in the address of a published result's picture, which may be cached for long."""
    return resolution.record_hash[:12]


def map_url(resolution: Resolution, language: str) -> str:
    """Empty for a game that has no map."""
    turn = resolution.turn
    if not turn.game.ruleset.has_map:
        return ""
    path = f"{turn.get_absolute_url()}map.png"
    return shared_url(turn.game, path, lang=language, v=picture_version(resolution))


def rule_path(ruleset_key: str, language: str) -> str:
    """With a rule's number after it, the path of that rule in that language."""
    return f"{reverse('results:rules', args=[ruleset_key])}?lang={language}#"


def is_portal_public() -> bool:
    """Whether a forum's readers could reach the portal, as far as its address tells."""
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_LOCAL_ENDINGS)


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
