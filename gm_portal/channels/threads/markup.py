"""The clipboard's HTML as lines of text, with BBCode for what must not be read as orders."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from rules.problems import Refused, fault

Element: TypeAlias = etree._Element

MAX_HTML = 3_000_000
MAX_TAGS = 100_000
MERGED = "[hr]"
"""The line that stands where MyBB joined two posts of one author."""

_BLOCKS = {
    *("p", "div", "li", "ul", "ol", "dl", "dt", "dd", "tr", "table", "pre", "hr", "cite"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "article", "section", "aside", "details", "summary"),
}
_UNSEEN = frozenset(("head", "script", "style", "template", "button", "svg"))
_STRUCK = frozenset(("s", "strike", "del"))
_STRUCK_STYLE = re.compile(r"text-decoration[\w-]*:[^;]*line-through")
_KEPT_LINES_STYLE = re.compile(r"white-space[\w-]*: *(?:pre|break)")
_EDGE = "\x1f"
_EDGES = re.compile(rf"\n? *{_EDGE}[ {_EDGE}]*")


def parse(html: str) -> Element:
    """Raises ``Refused`` past a limit, and where the parser gave up and lost the page's end."""
    if len(html) > MAX_HTML or html.count("<") > MAX_TAGS:
        raise Refused([fault("threads.html_too_long", limit=MAX_HTML, tags=MAX_TAGS)])
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(f"<div></div>{html}".encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise Refused([fault("threads.too_deep")])
    return page


def text_of(element: Element) -> str:
    return _EDGES.sub("\n", "".join(_pieces(element, keeps_lines=False))).strip()


def _pieces(element: Element, *, keeps_lines: bool) -> Iterator[str]:
    style = element.get("style") or ""
    keeps_lines = keeps_lines or element.tag == "pre" or bool(_KEPT_LINES_STYLE.search(style))

    def shown(text: str | None) -> str:
        return (text or "") if keeps_lines else re.sub(r"\s+", " ", text or "")

    opening, closing = _marks(element)
    yield opening + shown(element.text)
    for child in element:
        if child.tag not in _UNSEEN:
            yield from _pieces(child, keeps_lines=keeps_lines)
        yield shown(child.tail)
    yield closing


def _marks(element: Element) -> tuple[str, str]:
    classes = (element.get("class") or "").split()
    if element.tag == "br":
        return "\n", ""
    if element.tag == "blockquote" or (element.tag == "aside" and "quote" in classes):
        return f"{_EDGE}[quote]", f"[/quote]{_EDGE}"
    if "mycode_hr" in classes:
        return f"{_EDGE}{MERGED}", _EDGE
    if element.tag in _STRUCK or _STRUCK_STYLE.search(element.get("style") or ""):
        return "[s]", "[/s]"
    if element.tag in ("td", "th"):
        return "", " "
    return (_EDGE, _EDGE) if element.tag in _BLOCKS else ("", "")
