"""The games that the portal runs, and the scenarios that come with them."""

import re
from functools import cache

from rules.installed import Unavailable, entry_point, game_files, installed_games
from rules.phrases import SHARED_BOOKS, phrase_book
from rules.ruleset import AnyRuleset, Ruleset

RULESETS = tuple(installed_games())
"""Every installed game's key, for tools and tests. Pages offer only the ``playable`` ones."""

_KEY = re.compile(r"[a-z][a-z0-9_]{0,31}")
_PRESENTED_BY = ("title", "about")


def get_ruleset(key: str) -> AnyRuleset:
    """Load a game on first use, so that a command pays only for the game that it plays.

    Raises ``Unavailable``.
    """
    entry_point(key)
    loaded = _loaded(key)
    if isinstance(loaded, str):
        raise Unavailable(key, loaded)
    return loaded


def playable() -> dict[str, AnyRuleset]:
    """Every game that loads, by key."""
    broken = {failure.key for failure in failures()}
    return {key: get_ruleset(key) for key in installed_games() if key not in broken}


def failures() -> list[Unavailable]:
    """Why each of the other installed games does not."""
    found = []
    for key in installed_games():
        try:
            get_ruleset(key)
        except Unavailable as failure:
            found.append(failure)
    return found


def given_dice(key: str) -> tuple[str, ...]:
    """The keys that a game file's ``dice`` may have. A campaign's take in those of its battles."""
    ruleset = get_ruleset(key)
    others = playable().values() if ruleset.has_battles else ()
    games = (ruleset, *(each for each in others if each.battle_rules))
    return tuple(dict.fromkeys(purpose for each in games for purpose in each.dice_purposes))


@cache
def scenario_files(key: str) -> dict[str, bytes]:
    """A game's own game files by name. ``KEY.scenario.NAME.title`` and ``.about`` present each."""
    return {
        path.name.removesuffix(".yaml"): path.read_bytes()
        for path in game_files(key, "scenarios")
        if path.name.endswith(".yaml")
    }


@cache
def _loaded(key: str) -> AnyRuleset | str:
    """The ruleset, or what is wrong with it."""
    if not _KEY.fullmatch(key):
        return "a key is up to 32 small Latin letters, digits and underscores, a letter first"
    if key in SHARED_BOOKS:
        return "the portal's own texts use this key"
    entry = entry_point(key)
    try:
        ruleset = entry.load()
        phrases = phrase_book(key, "en")
    except Exception as error:
        return f"{entry.value} failed to load ({type(error).__name__}: {error})"
    if not isinstance(ruleset, Ruleset) or ruleset.key != key:
        return f"{entry.value} is not a Ruleset with this key"
    needed = ["name", "about"]
    needed += (f"scenario.{name}.{part}" for name in scenario_files(key) for part in _PRESENTED_BY)
    if missing := [code for code in needed if f"{key}.{code}" not in phrases]:
        return f"its text/*.en.toml has no {', '.join(missing)}"
    return ruleset
