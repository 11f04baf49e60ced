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
_BLANK = re.compile("__|…")


class _Line(Struct):
    start: int
    end: int
    words: str
    """Without markup, bullets and quote marks."""
    is_quoted: bool


def without_report(text: str, template: Sequence[Message], seats: Collection[str]) -> str:
    """The text less the report. Lines of the template that were filled in stay, quoted or not."""
    blank_lines = {say(line, language) for line in template for language in LANGUAGES}
    heads = tuple({line.partition(":")[0] + ":" for line in blank_lines})
    gaps = {
        part.strip()
        for line in blank_lines
        for part in line.partition(":")[2].split(";")
        if "__" in part
    }
    lines = list(_lines(text))
    report, form_start = _report(lines)
    is_form_quoted = any(
        (line.is_quoted and (number == form_start or any(gap in line.words for gap in gaps)))
        or (line.is_quoted and line.words in blank_lines and _BLANK.search(line.words))
        for number, line in enumerate(lines)
    )
    kept = list(_EDGES.sub(_as_line_break, text) if is_form_quoted else text)
    is_in_form = False
    for number, line in enumerate(lines):
        is_after_heading = form_start is not None and number > form_start
        is_seat = is_after_heading and line.words in seats
        follows_seat = number > 0 and lines[number - 1].words in seats
        is_in_form = is_seat or (
            is_in_form and (":" in line.words or (follows_seat and not line.words))
        )
        is_untouched = line.words in blank_lines and (is_in_form or _BLANK.search(line.words))
        is_filled = line.words.startswith(heads) and not is_untouched and number not in report
        is_ours = number in report or is_in_form or (is_form_quoted and line.is_quoted)
        if line.is_quoted and not is_form_quoted:
            continue
        if is_untouched or (is_ours and not is_filled):
            kept[line.start : line.end] = " " * (line.end - line.start)
        elif is_filled:
            kept[line.start : line.end] = _without_gaps(text[line.start : line.end], gaps)
    return "".join(kept)


def _as_line_break(edge: re.Match[str]) -> str:
    return "\n".ljust(len(edge[0]))


def _lines(text: str) -> Iterator[_Line]:
    """A quote's tags end a line too."""
    start = depth = 0
    for edge in _EDGES.finditer(text + "\n"):
        written = text[start : edge.start()]
        words = _MARGIN.sub("", _MARKUP.sub("", written), count=1).rstrip(" =\r")
        yield _Line(start, edge.start(), words, depth > 0 or written.lstrip().startswith(">"))
        start = edge.end()
        if edge[0] != "\n":
            depth = max(0, depth + (-1 if edge[1] else 1))


def _report(lines: list[_Line]) -> tuple[range, int | None]:
    """The lines from the report's title to its template, and the line that heads the template."""
    keys = {
        say(Message(f"report.title.{key}"), each): key for key in _HEADINGS for each in LANGUAGES
    }
    found = {number: keys[line.words] for number, line in enumerate(lines) if line.words in keys}
    form_start = max((number for number, key in found.items() if key == "template"), default=None)
    if form_start is None and len(found) < 2:
        return range(0), None
    start, end = min(found), max(found) + 1
    title = next((number for number in reversed(range(start)) if lines[number].words), start)
    while form_start is None and end < len(lines) and lines[end].words:
        end += 1
    return range(title if " — " in lines[title].words else start, end), form_start


def _without_gaps(line: str, gaps: Collection[str]) -> str:
    """A filled line less its quote mark and the orders in it that are still blank."""
    line = re.sub(r"^[\s>]++", lambda margin: " " * len(margin[0]), line)
    for gap in gaps:
        pattern = f"[{INVISIBLE}\\\\]?".join(map(re.escape, gap))
        line = re.sub(pattern, lambda found: " " * len(found[0]), line)
    return line
