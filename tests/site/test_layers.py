"""No room names a template, tag library, static file or route of a room above it."""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from django.template import Engine
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parents[2]
CONTRACT = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
_LAYERS = [layer.removeprefix("gm_portal.") for layer in reversed(CONTRACT[0]["layers"][1:])]
ROOMS = _LAYERS[_LAYERS.index("site") :]
# Libraries choose the first three names. Other sites load a script from the last.
FOLDERS = {"account": "accounts", "allauth": "accounts", "admin": "hosting", "embeds": "results"}
# A game's own routes carry its key.
FOLDERS["gothic"] = "tactical"


def room_named(name):
    name = FOLDERS.get(name, name)
    return name if name in ROOMS else None


def room_of_module(module):
    return room_named(module.removeprefix("gm_portal.").partition(".")[0])


@cache
def sources():
    """Each file's room and text. Templates and static files in no room's folder are the site's."""
    rooms = {}
    for top in ("templates", "static/js", "static/css"):
        for path in (ROOT / top).rglob("*.*"):
            first, *rest = path.relative_to(ROOT / top).parts
            rooms[path] = room_named(first) if rest else "site"
    for room in ROOMS:
        folder = ROOT / room if (ROOT / room).is_dir() else ROOT / "gm_portal" / room
        for ending in ("py", "html", "txt", "js", "css"):
            rooms |= dict.fromkeys(folder.rglob(f"*.{ending}"), room)
    return {path.relative_to(ROOT): (room, path.read_text("utf-8")) for path, room in rooms.items()}


@cache
def bare_routes():
    """The room of each route without a namespace. The root address is every room's."""
    return {
        name: room_of_module(part.urlconf_module.__name__)
        for part in get_resolver().url_patterns
        if isinstance(part, URLResolver) and not part.namespace
        for name in part.reverse_dict
        if isinstance(name, str)
    }


def named_in(text):
    """What a text names, each with its room."""
    for pattern in (
        r"""["'](\w+):[\w{%"']""",
        r"""["'](\w+)/[\w/{}]+\.(?:html|txt)["']""",
        r"""["'/](?:js|css|\.\.)/(\w+)/[\w/-]+\.(?:js|css)""",
    ):
        yield from ((found[0], room_named(found[1])) for found in re.finditer(pattern, text))
    for name in re.findall(r"""(?:url|nav_link|reverse\w*|redirect)[ (]["'](\w+)["']""", text):
        yield name, bare_routes().get(name)
    for name in " ".join(re.findall(r"{% load (.*?) %}", text)).split():
        yield name, room_of_module(Engine.get_default().libraries.get(name, ""))


def upward(room, text):
    higher = ROOMS[ROOMS.index(room) + 1 :]
    return [name for name, owner in named_in(text) if owner in higher]


def test_every_folder_of_templates_and_static_files_is_a_rooms():
    assert [path for path, (room, _) in sources().items() if room is None] == []


def test_every_rooms_routes_carry_its_name():
    for part in get_resolver().url_patterns:
        module = getattr(getattr(part, "urlconf_module", None), "__name__", "")
        if room := room_of_module(module):
            assert FOLDERS.get(part.namespace, part.namespace) == (
                None if room in ("site", "accounts") else room
            )


def test_nothing_points_upward():
    found = {path: upward(room, text) for path, (room, text) in sources().items()}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "text",
    [
        '{% include "running/item.html" %}',
        '{% extends "results/game_base.html" %}',
        "{% load i18n posting %}",
        "{% url 'playing:practice' %}",
        "{% url 'account_login' %}",
        "{% static 'css/running/pages.css' %}",
        'import { ask } from "../playing/asking.js";',
        'reverse(f"results:{theme}")',
        'redirect("admin:index")',
    ],
)
def test_each_way_of_pointing_upward_is_found(text):
    assert upward("site", text)
    assert not upward("hosting", text)


def test_every_hook_is_filled_and_every_filling_has_its_hook():
    texts = "".join(text for _, text in sources().values())
    hooks = set(re.findall(r'(?:{% hook |render_hook\()"([\w.]+)"', texts))
    assert hooks == {path.name for path in sources() if path.parent.name == "hooks"}
