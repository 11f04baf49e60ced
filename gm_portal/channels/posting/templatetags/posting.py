"""``{% load posting %}``: what a GM's other pages say of posting."""

from django import template

from gm_portal.channels.posting.models import Post
from gm_portal.channels.posting.queueing import stuck_in
from gm_portal.turns.models import Game, Resolution

register = template.Library()


@register.filter
def has_stuck_posts(game: Game) -> bool:
    return stuck_in([game.root.pk]).exists()


@register.filter
def forum_posts(resolution: Resolution) -> list[Post]:
    return list(Post.objects.filter(resolution=resolution).select_related("target"))
