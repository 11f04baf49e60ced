"""What is posted: the public report cut into parts, and its map."""

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from gm_portal.channels.posting.forums.base import Map
from gm_portal.channels.posting.models import Post, Target
from gm_portal.reports.document import Picture
from gm_portal.reports.forums import TARGETS, posts_for
from gm_portal.reports.lettering import one_line
from gm_portal.results.drawing import Look, drawn_now
from gm_portal.results.reporting import in_words, post_of
from rules.events import PUBLIC


def compose(post: Post) -> tuple[list[str], str]:
    """A post's parts, and the markup with which one of them links the map."""
    target = post.target
    if post.resolution is None:
        return [_test_text(target)], ""
    document = post_of(post.resolution, PUBLIC, target.language)
    blocks = (block for section in document.sections for block in section.blocks)
    picture = next((block for block in blocks if isinstance(block, Picture)), None)
    parts = posts_for(document, target.forum, target.limit)
    return parts, TARGETS[target.forum].markup.picture(picture) if picture else ""


def map_for(post: Post, text: str) -> Map | None:
    """The picture that this part shows, if any."""
    resolution, language = post.resolution, post.target.language
    if resolution is None or not post.picture or post.picture not in text:
        return None
    return Map(post.picture, drawn_now(resolution, Look("map", language)))


def _test_text(target: Target) -> str:
    with translation.override(target.language):
        # The time is there because Discourse refuses a post that repeats a recent one.
        text = _("A test from GM Portal, %(when)s. Reports of “%(game)s” will be posted here.") % {
            "when": in_words(timezone.now(), target.language),
            "game": target.game.title,
        }
    return TARGETS[target.forum].markup.escape(one_line(text))
