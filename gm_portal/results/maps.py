"""A published result's map as markup, drawn once for each viewer and language."""

from gm_portal.reports.svg import write_svg
from gm_portal.results.render_cache import kept
from gm_portal.results.reporting import scene_before, scene_of
from gm_portal.turns.models import Resolution
from rules.events import Viewer


def kept_svg(
    resolution: Resolution, viewer: Viewer, language: str, *, is_before: bool = False
) -> str:
    """Markup in the page's own colours."""

    def draw() -> str:
        drawn = (scene_before if is_before and resolution.turn.base_id else scene_of)(
            resolution, viewer
        )
        return write_svg(drawn, language, theme="page")

    return kept(resolution, ("svg", viewer, language, is_before), draw)
