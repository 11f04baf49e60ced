"""Blanks out what is not the player's own order. The text keeps its length, so spans stay true.

Every repeat in these patterns is bounded or possessive: hostile text takes linear time.
"""

import html
import re
from collections.abc import Callable

from rules.problems import Span

INVISIBLE = "\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_MARGIN = rf"(?<![^\n\r])[ \t\u00a0{INVISIBLE}]*+"
_LETTER = re.compile(r"[^\W_]|\ue000")
_ENTITY = re.compile(r"&(?:amp;)?#?\w{2,8};")

_BLOCK_TAG = re.compile(
    r"\[(/?)(quote|цитата|cytat|s|strike|del|img|video|youtube|offtop|ot)"
    r"(?:[= ][^\[\]\n]{0,300})?\]"
    r"|<(/?)(blockquote|s|strike|del|script|style)(?: [^<>\n]{0,300})?>",
    re.IGNORECASE,
)
_LINE_TAGS = r"br|p|div|li|tr|hr|ul|ol|list|h[1-6]|\*"
_INLINE_TAGS = (
    "b|i|u|a|em|strong|span|font|color|colour|size|url|code|pre|center|left|right|align|indent"
    "|spoiler|hide|table|td|th|sub|sup|small|big|img|user|mention|email|justify|highlight"
)
_NOISE = re.compile(
    rf"""
    (?:(?P<aside>
        {_MARGIN}>[^\n\r]*+
      | ~~[^~]{{1,1000}}+~~
      | (?:[^\u0335-\u0338][\u0335-\u0338]++)++
      | \[(?:id|club|public)\d{{1,20}}\|[^\[\]\n]{{0,100}}\]
      | \b(?:https?://|www\.)[^\s\[\]<>()]++
    )
  | (?P<mention>(?<!\w)@[^\W\d]\w*+)
  | (?P<line>\[/?(?:{_LINE_TAGS})(?:=\w{{1,9}})?\]|</?(?:{_LINE_TAGS})(?:[ /][^<>\n]{{0,300}})?>)
  | \[/?(?:{_INLINE_TAGS})(?:[= ][^\[\]\n]{{0,300}})?\]
  | </?(?:{_INLINE_TAGS})(?:[ /][^<>\n]{{0,300}})?>
  | {_MARGIN}(?:[-–—+•·]|\d{{1,2}}[.)])[ \t\u00a0]++(?=\S)
  | (?P<edit>\b(?:(?:upd|апд|edit)(?:\ ?\d(?=:\ )|\d(?=[:.]))?\b[:.]?
             |(?:update|eta|edyt|edycja|апдейт|правка)\ ?\d?:))
  | \b(?:p\.?(?:p\.?)?s|з\.?ы|п\.с)(?:\d(?=[:.]))?\b[:.]?
  | (?<=!!)1[1!]*+(?![\d:]|[.,]\d|\ ?[^\W\d])
  | (?<!\w):[a-z_]{{2,30}}:(?!\w)
  | (?<!\w)(?:[xх][dд]++|o_o|о_о)(?!\w)
  | (?<!\S)[:;=]-?[dpр](?!\w)
  | [:;=]-?[()]{{1,20}}+(?![\w\ue000])
  | \){{2,}}+ | \({{2,}}+ )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def clean(text: str, is_name: Callable[[str], bool]) -> tuple[str, list[Span], list[int]]:
    """The text with its noise blanked, the dropped parts that held words, and each "EDIT:"."""
    edits: list[int] = []
    set_aside: list[Span] = []
    text = _without_blocks(_ENTITY.sub(_decoded, text), set_aside)

    def blanked(noise: re.Match[str]) -> str:
        kind = noise.lastgroup
        if kind == "mention" and _is_target(noise, is_name):
            return noise[0]
        if kind == "edit":
            edits.append(noise.start())
        if kind in ("aside", "mention") and _LETTER.search(noise[0]):
            set_aside.append(noise.span())
        return ("\n" if kind == "line" else " ").ljust(len(noise[0]))

    return _NOISE.sub(blanked, text), set_aside, edits


def _is_target(mention: re.Match[str], is_name: Callable[[str], bool]) -> bool:
    """In "bombers @Hammer" the sign means "at"; at the head of a line it addresses a person."""
    before = mention.string[max(0, mention.start() - 4) : mention.start()].rstrip(" ")
    return before[-1:].isalnum() and is_name(mention[0][1:])


def _decoded(entity: re.Match[str]) -> str:
    character = html.unescape(html.unescape(entity[0]))
    if len(character) != 1 or character in "\ue000\ue001":
        return entity[0]
    return character.ljust(len(entity[0]), "\u200b")


def _without_blocks(text: str, set_aside: list[Span]) -> str:
    """Blank quotes and struck-out text. One that is never closed runs to the end of the post."""
    pieces = []
    kept_from = start = depth = 0
    outer = ""
    for tag in _BLOCK_TAG.finditer(text):
        closing = tag[1] or tag[3]
        name = (tag[2] or tag[4]).lower()
        if depth == 0:
            pieces.append(text[kept_from : tag.start()])
            start, outer = tag.start(), name
            if closing:
                pieces.append(" " * len(tag[0]))
                kept_from = tag.end()
                continue
        if name == outer:
            depth += -1 if closing else 1
        if depth == 0:
            pieces.append(" " * (tag.end() - start))
            kept_from = tag.end()
            set_aside.append((start, kept_from))
    if depth:
        set_aside.append((start, len(text)))
        return "".join(pieces).ljust(len(text))
    return "".join(pieces) + text[kept_from:]
