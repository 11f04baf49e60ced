"""A first look at a shipped scenario, or at any game file."""

from functools import cache

from gm_portal.playing.shipped import Shipped
from gm_portal.reports.palette import Theme
from gm_portal.reports.svg import write_svg
from rules.dice import Dice
from rules.events import PUBLIC
from rules.gamefile import GameFile
from rules.registry import get_ruleset
from rules.scene import Scene


def opening_scene(file: GameFile) -> Scene:
    """What the public would see at the start, or ``Refused`` with each fault and its line."""
    ruleset = get_ruleset(file.ruleset)
    with file.giving_lines():
        state = ruleset.setup(file.scenario, Dice(b"a first look", file.dice)).state
    return ruleset.draw(ruleset.view(state, PUBLIC, {}), (), None)


@cache
def picture_of(scenario: Shipped, language: str, theme: Theme) -> str:
    return write_svg(opening_scene(scenario.file(language)), language, theme=theme)
