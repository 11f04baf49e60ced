"""Blanks out our own report, and what is unfilled in our order template. Spans stay true."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from rules.notation.cleaning import INVISIBLE
from rules.phrases import LANGUAGES, Message, say

_HEADINGS = ("summary", "corrections", "orders", "log", "dice", "template")
_EDGES = re.compile(r"\n|\[(/?)quote(?:[= ][^\[\]\n]{0,300})?\]", re.IGNORECASE)
_MARKUP = re.compile(rf"\[/?\w{{1,9}}(?:=[^\[\]\n]{{0,300}})?\]|[{INVISIBLE}*`\\]")
_MARGIN = re.compile(r"[^\w«]*+")


class _Line(Struct):
    start: int
    end: int
    words: str
    """Without markup, bullets and quote marks."""
    is_quoted: bool
    is_bulleted: bool


class _Form:
    """The seat's template in every language."""

    def __init__(self, template: Sequence[Message]) -> None:
        self.lines = {say(line, language) for line in template for language in LANGUAGES}
        self.names = tuple({line.partition(":")[0] for line in self.lines})
        orders = {each for line in self.lines for each in line.partition(":")[2].split(";")}
        self.gaps = [order.strip() for order in orders if "__" in order]

    def is_blank(self, line: _Line) -> bool:
        """Some templates are legal orders as they stand, and have no blank line."""
        return line.words in self.lines and ("__" in line.words or "…" in line.words)

    def has_gap(self, line: _Line) -> bool:
        return self.is_blank(line) or any(gap in line.words for gap in self.gaps)

    def without_gaps(self, written: str) -> str:
        """A filled line less its quote mark and the orders in it that are still blank."""
        written = re.sub(r"^[\s>]++", _spaces, written)
        for gap in self.gaps:
            written = re.sub(f"[{INVISIBLE}\\\\]?".join(map(re.escape, gap)), _spaces, written)
        return written


def without_report(text: str, template: Sequence[Message], seats: Collection[str]) -> str:
    """The text less the report. Lines of the template that were filled in stay, quoted or not."""
    form, lines = _Form(template), list(_lines(text))
    report, heading = _report(lines, form)
    form_lines = set(_under_seats(lines, heading, seats))
    opens_quotes = any(
        line.is_quoted and (number == heading or form.has_gap(line))
        for number, line in enumerate(lines)
    )
    kept = list(_EDGES.sub(lambda edge: "\n".ljust(len(edge[0])), text) if opens_quotes else text)
    for number, line in enumerate(lines):
        if line.is_quoted and not opens_quotes:
            continue
        is_untouched = form.is_blank(line) or (number in form_lines and line.words in form.lines)
        is_own = line.words.partition(":")[0] in form.names and number not in report
        if is_own and not is_untouched:
            kept[line.start : line.end] = form.without_gaps(text[line.start : line.end])
        elif is_untouched or line.is_quoted or number in report or number in form_lines:
            kept[line.start : line.end] = " " * (line.end - line.start)
    return "".join(kept)


def _spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _lines(text: str) -> Iterator[_Line]:
    """A quote's tags end a line too."""
    start = depth = 0
    for edge in _EDGES.finditer(text + "\n"):
        written = _MARKUP.sub("", text[start : edge.start()]).strip()
        words = _MARGIN.sub("", written, count=1)
        is_bulleted = bool(written.removesuffix(words).strip("> #"))
        is_quoted = depth > 0 or written.startswith(">")
        yield _Line(start, edge.start(), words.rstrip(" ="), is_quoted, is_bulleted)
        start = edge.end()
        if edge[0] != "\n":
            depth = max(0, depth + (-1 if edge[1] else 1))


def _report(lines: list[_Line], form: _Form) -> tuple[range, int | None]:
    """The lines from the report's title to its template, and the line that heads the template."""
    keys = {
        say(Message(f"report.title.{key}"), language): key
        for key in _HEADINGS
        for language in LANGUAGES
    }
    found = {number: keys[line.words] for number, line in enumerate(lines) if line.words in keys}
    heading = max((number for number, key in found.items() if key == "template"), default=None)
    if heading is None and len(found) < 2:
        return range(0), None
    start, end = min(found), max(found) + 1
    titles = (number for number in reversed(range(start)) if _is_title(lines[number], form))
    while heading is None and end < len(lines) and lines[end].words:
        end += 1
    return range(next(titles, start), end), heading


def _is_title(line: _Line, form: _Form) -> bool:
    """A report opens with "Game — Turn 3"."""
    return " — " in line.words and not (line.is_bulleted or line.words.startswith(form.names))


def _under_seats(lines: list[_Line], heading: int | None, seats: Collection[str]) -> Iterator[int]:
    """The template's own lines: each seat's name, and the "Piece: ..." lines that follow it."""
    is_open = follows_seat = False
    for number in range(len(lines) if heading is None else heading + 1, len(lines)):
        words = lines[number].words
        is_open = words in seats or (is_open and (":" in words or (follows_seat and not words)))
        follows_seat = words in seats
        if is_open:
            yield number
