"""Take quotes out of a post, so that quoted orders are not given again."""

import re
from collections import defaultdict, deque

from gm_portal.channels.threads.forum_lines import DATE, DATE_LINE, compiled, matching
from gm_portal.channels.threads.names import Names, folded
from gm_portal.channels.threads.posts import Draft

_TAG = re.compile(r"\[(/?)quote(?:[= ][^\]\n]{0,200})?\]", re.IGNORECASE)
_INTRO = (
    rf"(?:\({DATE}\) ?)?(?:(?P<name>[^:]{{1,60}}?) (?:wrote|said|pisze|napisał(?:\(a\)|a)?"
    r"|(?:на)?писал(?:\(а\)|а)?|сказал(?:\(а\)|а)?)|quote|cytat|цитата):"
    rf" ?↑? ?(?:{DATE}$)? ?"
)
_END = r"(?:click to expand|нажмите,? (?:для|чтобы) раскры\w+|kliknij,? aby rozwinąć)[.…]*"
# How far back a quote's source is sought. These keep the work linear in the page's length.
_POSTS_KEPT = 10
_SOURCE_LENGTH = 20_000
_QUOTES_TRACED = 20


class Quotes:
    """Trims the posts of one page in order, remembering what each author wrote."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._earlier: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_POSTS_KEPT))

    def remove_from(self, draft: Draft) -> None:
        written = "".join(map(_essence, draft.lines))[:_SOURCE_LENGTH]
        _remove_tagged(draft)
        draft.drop([line for line in draft.lines if line.lstrip().startswith(">")], "quote")
        draft.lines = [line for line in draft.lines if not line.lstrip().startswith(">")]
        self._remove_rendered(draft)
        for author in {"", folded(draft.author or "")}:
            self._earlier[author].append(written)

    def _remove_rendered(self, draft: Draft) -> None:
        lines = draft.lines
        intros = {at: intro for at, line in enumerate(lines) if (intro := self._intro(line))}
        ends = _marked_ends(lines, set(intros))
        kept: list[str] = []
        at = traced = 0
        while at < len(lines):
            if at not in intros:
                kept.append(lines[at])
                at += 1
                continue
            author, rest = intros[at]
            traced += 1
            end = ends.get(at)
            if end is None and traced <= _QUOTES_TRACED:
                end = self._repeated_until(author, rest, lines, at)
            if end is None:
                if not lines[at].startswith("@"):
                    draft.doubt("quote_end", line=lines[at][:80])
                kept.append(lines[at])
            else:
                draft.drop(lines[at:end], "quote")
            at = end or at + 1
        draft.lines = kept

    def _intro(self, line: str) -> tuple[str, str] | None:
        """Who is quoted, and the quoted words on the same line."""
        line = line.strip()
        if match := compiled(_INTRO).match(line[:200]):
            return folded(match["name"] or ""), line[match.end() :]
        # Discord shows the message that is answered under "@Nick", which may also be a mention.
        if line.startswith("@") and folded(line) in self._earlier:
            return folded(line), ""
        # Discourse shows only the quoted author's name and a colon.
        if line.endswith(":") and (name := folded(line)) and not self._names.is_unit(line):
            return (name, "") if name in self._earlier or self._names.seats(line[:-1]) else None
        return None

    def _repeated_until(self, author: str, rest: str, lines: list[str], at: int) -> int | None:
        sources = self._earlier.get(author) or self._earlier[""]
        ends = [_follow(source, rest, lines, at) for source in sources]
        return max(ends, default=0) or None


def _follow(source: str, rest: str, lines: list[str], at: int) -> int:
    """The line after the last one that carries on repeating the source, or 0 if none does."""
    position, end = None, 0
    for index in range(at, len(lines)):
        words = _essence(rest if index == at else lines[index])
        if not words or (position is None and matching(lines[index], DATE_LINE)):
            continue
        if position is None:
            position = source.find(words)
        if position < 0 or not source.startswith(words, position):
            break
        position += len(words)
        end = index + 1
    return end


def _essence(line: str) -> str:
    return "".join(filter(str.isalnum, line)).casefold()


def _marked_ends(lines: list[str], intros: set[int]) -> dict[int, int]:
    """XenForo closes each quote with "Click to expand..."."""
    ends = {}
    opened = []
    for at, line in enumerate(lines):
        if at in intros:
            opened.append(at)
        elif opened and matching(line, _END):
            ends[opened.pop()] = at + 1
    return ends


def _remove_tagged(draft: Draft) -> None:
    text = "\n".join(draft.lines)
    kept = []
    depth = start = resume = 0
    for tag in _TAG.finditer(text):
        if not tag[1]:
            start = start if depth else tag.start()
            depth += 1
        elif depth == 1:
            kept.append(text[resume:start])
            draft.drop([text[start : tag.end()]], "quote")
            depth, resume = 0, tag.end()
        elif depth:
            depth -= 1
    tail = text[resume:]
    if stray := next(filter(None, map(_TAG.search, [*kept, tail])), None):
        draft.doubt("quote_end", line=stray[0][:80])
    draft.lines = "\n".join([*kept, tail]).split("\n")
