"""Puts a heading's words after each name under it: "Штурм: огрины, танк", "Vanguard:"."""

from bisect import bisect

from msgspec.structs import replace

from rules.army.parser.words import ORDERING, cut, is_glue, means
from rules.army.roster import Roster
from rules.notation import Post, Token

_TITLES = (*ORDERING, "line", "column", "melee", "left", "right", "and")
_LONGEST_HEADING = 8


def spread_headings(tokens: list[Token], post: Post, roster: Roster) -> list[Token]:
    spread: list[Token] = []
    heading: list[Token] = []
    is_block = False
    parts = cut(tokens, ",")
    for number, part in enumerate(parts):
        following = parts[number + 1] if number + 1 < len(parts) else []
        if length := _heading_length(part, following, roster):
            is_column = all(word.number is not None or not means(word, "line") for word in part)
            kept = [w for w in heading if means(w, "line")] if is_column and is_block else []
            heading, part = kept + part[: length - 1], part[length:]
            is_block = bool(kept) or all(word.is_mark for word in part)
        names = [place for place, word in enumerate(part) if _is_subject(word, roster)]
        is_line = any(means(word, "line") for word in heading)
        if any(means(word, *(("line",) if is_line else ("order",))) for word in part):
            heading = []
        if heading and names:
            end = len(part) - part[-1].ends_clause
            copies = [replace(word, span=part[names[-1]].span) for word in heading]
            part = [*part[:end], *copies, *part[end:]]
        elif not length:
            heading = []
        spread += part
        ending = part[-1].key if part else ","
        edits = [bisect(post.edits, word.span[0]) for word in (*spread[-1:], *following[:1])]
        if len(set(edits)) > 1 or not (ending in ",;" or (is_block and ending == "\n")):
            heading, is_block = [], False
    return spread


def _is_subject(word: Token, roster: Roster) -> bool:
    return roster.is_own(word) or means(word, "all", "rest")


def _heading_length(part: list[Token], following: list[Token], roster: Roster) -> int:
    """How many tokens make a heading, with its colon or dash. A name must come next."""
    marks = (n for n, word in enumerate(part[:_LONGEST_HEADING]) if word.key in (":", "-") and n)
    end = next(marks, 0)
    title = [word for word in part[:end] if not is_glue(word)]
    is_title = all(means(w, *_TITLES) or (w.number and roster.is_deploying) for w in title)
    after = (word for word in (*part[end + 1 :], *following) if not (is_glue(word) or word.is_mark))
    first = next(after, None)
    return end + 1 if title and is_title and first and _is_subject(first, roster) else 0
