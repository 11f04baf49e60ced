"""The events of YAML as people type it, and of JSON; or a refusal with the slip and its line."""

import json
import re
from collections.abc import Iterator

import yaml

from rules.files.refusal import refusal
from rules.files.tree import MAX_DEPTH
from rules.problems import Refused

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\u200e\u200f]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[-+.\w]+|[][{}]')
_JSON_COMMENT = re.compile(r"(?:^|[,{\[])\s{0,80}/[/*]")
_CURLY_QUOTE = re.compile(r"(^|[:,\[{-]) ?[“„‘«]")
# PyYAML has no codes for its errors. The first of these words that one holds gives the cause.
_CAUSES = {
    "depth": "too_deep",
    "escape": "bad_escape",
    "hexdecimal": "bad_escape",
    "quoted scalar": "open_quote",
    "flow": "open_bracket",
    "mapping values": "stray_colon",
    "simple key": "missing_colon",
}


def is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text, parse_int=len), dict | list)
    except (ValueError, RecursionError):
        return False


def json_events(text: str) -> Iterator[yaml.Event]:
    """As YAML's, for one builder. The text has passed ``is_json``, so commas tell nothing more."""
    yield yaml.DocumentStartEvent()
    for number, line in enumerate(text.split("\n")):
        mark = yaml.Mark("", 0, number, 0, None, 0)
        for token in _JSON_TOKEN.findall(line):
            match token[0]:
                case "{":
                    yield yaml.MappingStartEvent(None, None, True, mark)
                case "}":
                    yield yaml.MappingEndEvent(mark)
                case "[":
                    yield yaml.SequenceStartEvent(None, None, True, mark)
                case "]":
                    yield yaml.SequenceEndEvent(mark)
                case '"':
                    if _SURROGATE.search(value := json.loads(token)):
                        raise refusal("bad_escape", number + 1)
                    yield yaml.ScalarEvent(None, None, (False, True), value, mark, style='"')
                case _:
                    yield yaml.ScalarEvent(None, None, (True, False), token, mark)


def yaml_events(text: str) -> Iterator[yaml.Event]:
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise refusal("control_character", line, character=f"U+{ord(control[0]):04X}")
    try:
        yield from yaml.parse(text, Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        raise _slip(error, text.split("\n")) from None


def _slip(error: yaml.MarkedYAMLError, lines: list[str]) -> Refused:
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    numbers = [min(mark.line + 1, len(lines)) for mark in marks] or [1]
    line, start = numbers[0], numbers[-1]
    written = lines[line - 1]
    if comment := _json_comment(lines[:line]):
        return refusal("json_comment", comment)
    if re.match(" *\t", written):
        return refusal("tab", line)
    said = f"{error.context} {error.problem}"
    cause = next((cause for words, cause in _CAUSES.items() if words in said), "syntax")
    if cause not in ("bad_escape", "open_quote") and _CURLY_QUOTE.search(written.strip()):
        return refusal("curly_quotes", line)
    if cause in ("open_quote", "missing_colon"):
        # These show only later, where the parser runs out of ways to go on.
        line = start
    return refusal(cause, line, start=start, text=written.strip()[:60], limit=MAX_DEPTH)


def _json_comment(lines: list[str]) -> int | None:
    """The first line with a ``//`` or ``/*`` comment, in a file that is meant to be JSON."""
    if not "".join(lines).lstrip().startswith(("{", "/")):
        return None
    return next((at for at, line in enumerate(lines, start=1) if _JSON_COMMENT.search(line)), None)
