"""Posts by the structure of a page's HTML, which marks each author, text and signature."""

from dataclasses import dataclass

from lxml.cssselect import CSSSelector

from gm_portal.channels.threads.markup import Element, text_of
from gm_portal.channels.threads.names import MAX_NAME
from gm_portal.channels.threads.posts import Draft

_NOTHING = ":not(*)"


@dataclass(frozen=True)
class Layout:
    """CSS selectors. ``extras`` are the forum's own words inside a text, such as captions."""

    post: str
    author: str
    text: str
    signature: str = _NOTHING
    extras: str = _NOTHING


LAYOUTS = {
    "phpBB": Layout(
        post="div.post",
        author=".postprofile dt > [class^=username], .author strong, .author [class^=username]",
        text="div.content",
        signature=".signature",
        extras=".codebox > p, .codebox > dt, .inline-attachment",
    ),
    "MyBB": Layout(
        post="div.post",
        author=".post_author .largetext",
        text=".post_body",
        signature=".signature",
        extras=".codeblock > .title",
    ),
    "XenForo": Layout(
        post="article.message",
        author=".message-name",
        text=".message-body .bbWrapper",
        signature=".message-signature",
        extras=".bbCodeBlock--code > .bbCodeBlock-title, .bbCodeBlock-expandLink",
    ),
    "Discourse": Layout(post="article[data-post-id]", author=".names .username", text=".cooked"),
    "VK": Layout(post=".bp_post", author=".bp_author", text=".bp_text"),
}


def marked_drafts(page: Element) -> list[Draft]:
    """The posts of the first layout that fits, or none."""
    for layout in LAYOUTS.values():
        author, text, signature, extras = map(
            CSSSelector, (layout.author, layout.text, layout.signature, layout.extras)
        )
        posts = dict.fromkeys(CSSSelector(layout.post)(page))
        drafts = []
        for post in posts:
            is_inner = any(outer in posts for outer in post.iterancestors())
            if is_inner or not (texts := text(post)):
                continue
            for extra in extras(texts[0]):
                extra.clear(keep_tail=True)
            name = next(filter(None, map(text_of, author(post))), "")
            draft = Draft(name[:MAX_NAME] or None, text_of(texts[0]).split("\n"))
            draft.drop(map(text_of, signature(post)[:1]), "marked_signature")
            drafts.append(draft)
        if any(draft.author for draft in drafts):
            return drafts
    return []
