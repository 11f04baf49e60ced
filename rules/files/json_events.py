"""JSON as the events that a YAML parser gives, so that one builder holds both to the limits."""

import json
import re
from collections.abc import Iterator

import yaml

from rules.files.refusal import refusal

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[-+.\w]+|[][{}]')
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text, parse_int=len), dict | list)
    except (ValueError, RecursionError):
        return False


def json_events(text: str) -> Iterator[yaml.Event]:
    """The text has passed ``is_json``, so commas and colons tell nothing more."""
    yield yaml.DocumentStartEvent()
    for number, line in enumerate(text.split("\n")):
        mark = yaml.Mark("", 0, number, 0, None, 0)
        for token in _TOKEN.findall(line):
            yield _event(token, mark)


def _event(token: str, mark: yaml.Mark) -> yaml.Event:
    match token[0]:
        case "{":
            return yaml.MappingStartEvent(None, None, True, mark)
        case "}":
            return yaml.MappingEndEvent(mark)
        case "[":
            return yaml.SequenceStartEvent(None, None, True, mark)
        case "]":
            return yaml.SequenceEndEvent(mark)
        case '"':
            if _SURROGATE.search(value := json.loads(token)):
                raise refusal("bad_escape", mark.line + 1)
            return yaml.ScalarEvent(None, None, (False, True), value, mark, style='"')
    return yaml.ScalarEvent(None, None, (True, False), token, mark)
