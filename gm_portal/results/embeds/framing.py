"""The ``<iframe>`` that shows a result on another site."""

from django.utils.html import format_html

from gm_portal.results.addresses import embed_url
from gm_portal.results.embeds.captions import result_caption
from gm_portal.results.history import summary_of
from gm_portal.results.render_cache import kept
from gm_portal.results.reporting import scene_of
from gm_portal.turns.models import Resolution
from rules.events import PUBLIC
from rules.scene import WIDTH

FRAME_WIDTH = int(WIDTH)
# The heading, the map's legend, the folded parts and the foot.
_AROUND_THE_MAP = 340
_SUMMARY_LINE = 32


def frame_height(resolution: Resolution, width: int) -> int:
    """About how tall the embed is. A frame that is too short scrolls."""
    map_height = kept(resolution, "height", lambda: str(scene_of(resolution, PUBLIC).height))
    summary = _SUMMARY_LINE * len(summary_of(resolution, PUBLIC))
    return round(_AROUND_THE_MAP + summary + float(map_height) * width / WIDTH)


def iframe(
    resolution: Resolution, language: str, width: int | str, height: int, **query: str
) -> str:
    """The markup as plain text, which a template escapes like any other."""
    markup = format_html(
        '<iframe src="{}" title="{}" width="{}" height="{}" frameborder="0" loading="lazy"'
        ' style="max-width:100%"></iframe>',
        embed_url(resolution, language, **query),
        result_caption(resolution, language),
        width,
        height,
    )
    return str.__str__(markup)
