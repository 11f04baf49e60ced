"""A picture of each game for the landing page: its demo, played by the default commander."""

from functools import cache

from gm_portal.reports.offline import last_scene
from gm_portal.reports.palette import Theme
from gm_portal.reports.svg import draw_scene, svg_document
from rules.adjudication import adjudicate
from rules.gamefile import read_game_file
from rules.phrases import say
from rules.registry import demo_file
from rules.ruleset import Ask
from rules.scene import WIDTH, Scene

_ASKS_PLAYED = 1
_SHAPE = 3 / 4
_MARGIN = 70
_NARROWEST = 440


@cache
def sample_svg(ruleset_key: str, language: str, theme: Theme) -> str:
    """A 4:3 close-up of where the pieces are."""
    scene = _scene(ruleset_key)
    left, top, width = _close_up(scene)
    content, _height = draw_scene(scene, language, theme)
    moved = f'<g transform="translate({-left:.0f} {-top:.0f})">{content}</g>'
    return svg_document(moved, width, width * _SHAPE, say(scene.title, language))


def _close_up(scene: Scene) -> tuple[float, float, float]:
    """The left, top and width of a window on the tokens and their trails."""
    points = [token.at for token in scene.tokens]
    points += (stop.at for token in scene.tokens for stop in token.trail)
    xs, ys = zip(*points or [(0, 0), (WIDTH, scene.height)], strict=True)
    needed = max(max(xs) - min(xs) + 2 * _MARGIN, (max(ys) - min(ys) + 2 * _MARGIN) / _SHAPE)
    width = min(max(needed, _NARROWEST), WIDTH)
    left = min((min(xs) + max(xs) - width) / 2, WIDTH - width)
    top = min((min(ys) + max(ys) - width * _SHAPE) / 2, scene.height - width * _SHAPE)
    return max(left, 0), max(top, 0), width


@cache
def _scene(ruleset_key: str) -> Scene:
    game = adjudicate(read_game_file(demo_file(ruleset_key)), "landing page")
    for _ in range(_ASKS_PLAYED):
        if isinstance(game.awaiting, Ask):
            game.play_by_commanders()
    return last_scene(game)
