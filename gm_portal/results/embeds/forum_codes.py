"""Code to paste into a forum: the status picture, the animation, the feed and the resizer."""

from django.conf import settings
from django.templatetags.static import static

from gm_portal.reports.escaping import address, markdown_text


def picture_codes(picture_url: str, page_url: str, description: str) -> dict[str, str]:
    """A picture that links to a page, by the name of the markup."""
    picture, page = address(picture_url), address(page_url)
    return {
        "BBCode": f"[url={page}][img]{picture}[/img][/url]",
        "Markdown": f"[![{markdown_text(description)}]({picture})]({page})",
    }


def resizer_code() -> str:
    return f'<script src="{settings.PUBLIC_URL}{static("js/embeds/resizer.js")}" async></script>'
