"""Cutting words out of a text and putting others in, with the punctuation left tidy."""

import re
from collections.abc import Iterable, Iterator, Mapping

from rules.notation.vocabulary import read_meanings
from rules.problems import Span

EDIT = "EDIT: "
SENTENCE_END = re.compile(r"[.!?]+(?= |$)|\n")

Splice = tuple[Span, str]
"""The words that take a span's place. An empty span inserts, and no words cut."""

_WORD = re.compile(r"\w+")
_LONGEST_SPARE = 30
_PHRASE_START = re.compile(r"(?:^|(?<=[,;:.!?])) *+((?:\w++ ++)++)\Z", re.M)
_PHRASE_END = re.compile(r"(?: ++\w++){1,4}+(?= *+(?:[,;.!]|$))", re.M)
_SHARED = read_meanings("rules.notation", "vocabulary.toml")
_JOINERS = sorted((*_SHARED["and"], *_SHARED["then"]), key=len, reverse=True)
_JOINER = rf"(?<!\w)(?:(?:[aа] )?(?:{'|'.join(map(re.escape, _JOINERS))})|а)(?![\w-])"
_LEAD_IN = re.compile(r"(?:^|(?<=[,;:.!?] ))(?:[^\W\d]++ ){0,4}\Z", re.M)
_LAST_WORD = re.compile(r"(?: [^\W\d]++)?(?= *+(?:[,;.!]|$))", re.M)
_OPENING = re.compile(rf"(?:^|[.!?] )(?:{EDIT}|[\W\d]|\[\w+\])*\Z", re.M)
_CUT = "\0"
_JOINED_ON = re.compile(rf"\0[ ,;]*+(?:{_JOINER} *+){{1,3}}")
_JOINED_TO = re.compile(rf"(?:{_JOINER},? *+){{1,3}}(?=\0[\0 ]*+(?:[,;.!?)]|$))", re.M | re.I)
_GAP = re.compile(r"(?<![ ,;:])([ ,;:]*+)\0[\0 ,;:]*+")
_EMPTY_LINE = re.compile(rf"^(?:{EDIT}|[-*•] |\d+[.)] )?[ ,;:.!]*+\0[\0 ,;:.!]*+(?:\n|\Z)", re.M)
_EMPTY_OPENING = re.compile(r"(?<=[.!?]) \0[\0 ,;:.!]*+$|(?:^|(?<=[.!?] ))\0[\0 ,;:.!]*+", re.M)


def spliced(text: str, splices: Iterable[Splice], lines: Iterable[str] = ()) -> str:
    """The text after the splices, and then these lines."""
    pieces, done = [], 0
    for (start, end), words in sorted(splices, key=lambda splice: splice[0]):
        pieces += [text[done:start], words or _CUT]
        done = max(done, end)
    result = _JOINED_TO.sub("", _JOINED_ON.sub(_CUT, "".join([*pieces, text[done:]])))
    result = _EMPTY_OPENING.sub("", _EMPTY_LINE.sub("", result))
    result = _GAP.sub(_closed, result)
    if not text.endswith("\n"):
        result = result.removesuffix("\n")
    for line in lines:
        result += line if result[-1:] in ("", "\n") else f"\n{line}"
    return result


def stretches(text: str, ends: re.Pattern[str]) -> Iterator[Span]:
    """The spans between such ends, less the spaces around them."""
    start = 0
    for end, following in (*(mark.span() for mark in ends.finditer(text)), (len(text), 0)):
        words = text[start:end]
        if words.strip():
            yield end - len(words.lstrip()), start + len(words.rstrip())
        start = following


def widened(text: str, spans: Mapping[str, Span], read_back: str) -> dict[str, Span]:
    """A parser's spans leave out small words, such as a last "at". The read-back knows them."""
    known = {"the", "i", *_WORD.findall(read_back.lower())}
    taken = [span for span in spans.values() if span != (0, len(text))]

    def is_spare(stretch: Span) -> bool:
        words = _WORD.findall(text[slice(*stretch)].lower())
        is_small = bool(words) and known.issuperset(words)
        return is_small and not any(overlap(stretch, each) for each in taken)

    def whole(start: int, end: int) -> Span:
        before = _PHRASE_START.search(text, max(0, start - _LONGEST_SPARE), start)
        after = _PHRASE_END.match(text, end)
        return _with_closers(
            text,
            before.start(1) if before and is_spare(before.span(1)) else start,
            after.end() if after and is_spare(after.span()) else end,
        )

    return {place: whole(*span) for place, span in spans.items()}


def whole_phrase(text: str, span: Span, read_back: str) -> Span:
    """An order with its label, or with the few words that lead to it, such as "we form a"."""
    start, end = span
    before = _LEAD_IN.search(text, max(0, start - _LONGEST_SPARE), start)
    after = _LAST_WORD.match(text, end)
    if not (before and after) or re.search(_JOINER, before[0] + after[0]):
        return span
    labels = (f"{label}: " for label in re.findall(r"(\w+): ", read_back))
    label = next((each for each in labels if text.endswith(each, 0, before.start())), "")
    return before.start() - len(label), after.end()


def fits(words: str, text: str, place: int) -> bool:
    """A line with a label, such as "Formation: wedge", can only open a sentence."""
    return ": " not in words or opens_sentence(text, place)


def opens_sentence(text: str, place: int) -> bool:
    return bool(_OPENING.search(text, max(0, place - _LONGEST_SPARE), place))


def _with_closers(text: str, start: int, end: int) -> Span:
    for opener, closer in ("«»", "“”", "()"):
        is_open = text.count(opener, start, end) > text.count(closer, start, end)
        end += is_open and text.startswith(closer, end)
    return start, end


def line_start(text: str, place: int) -> Span:
    start = text.rfind("\n", 0, place) + 1
    return start, start


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _closed(gap: re.Match[str]) -> str:
    is_last = gap.string[gap.end() : gap.end() + 1] in ("", "\n", ".", "!", ")")
    is_after_a_word = gap.string[gap.start() - 1 : gap.start()].isalnum()
    mark = gap[0].rpartition(_CUT)[2] if is_after_a_word and gap[1].isspace() else ""
    return "" if is_last else mark if mark.strip() else gap[1]
