"""YAML and JSON files as plain dicts, lists, text, numbers, booleans and None."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from rules.files.decoding import clean_text, decode_text
from rules.files.refusal import refusal
from rules.files.tree import MAX_DEPTH, Node, TreeBuilder
from rules.files.writing import dump
from rules.problems import Refused

__all__ = ["MAX_BYTES", "Loaded", "dump", "load"]

MAX_BYTES = 2 * 1024 * 1024

_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\u200e\u200f]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A file copied from a chat. Its first line stays, empty, so that line numbers hold.
_CODE_FENCE = re.compile(r"```\w* *\n(.*\n)```\s*", re.DOTALL)
_JSON_COMMENT = re.compile(r"(?:^|[,{\[])\s{0,80}/[/*]")
_JSON_ONLY = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|[\x7f-\x9f\u2028\u2029]", re.IGNORECASE)


@dataclass(frozen=True)
class Loaded:
    """A file's content, in file order. Every mapping key is text, exactly as written."""

    value: Any
    _root: Node = field(repr=False, compare=False)

    def line_of(self, place: str) -> int | None:
        """The line of a dotted path such as ``ships.0.hex``, or of the nearest part around it.

        None when not even the first step is in the file.
        """
        node, line = self._root, None
        steps = place.split(".")
        while steps and (found := _step(node, steps)):
            node, steps = found
            line = node.line
        return line


def load(data: bytes | str, encoding: str = "") -> Loaded:
    """Read YAML or JSON, or raise ``Refused`` with the line and the cause."""
    if len(data) > MAX_BYTES:
        raise refusal("too_large", limit=MAX_BYTES // 2**20)
    text = decode_text(data, encoding) if isinstance(data, bytes) else clean_text(data)
    if fenced := _CODE_FENCE.fullmatch(text):
        text = "\n" + fenced[1]
    in_json = _is_json(text)
    if in_json:
        text = _JSON_ONLY.sub(_yaml_escape, text).replace("\t", " ")
    else:
        text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise refusal("control_character", line, character=f"U+{ord(control[0]):04X}")
    try:
        root = TreeBuilder(text, in_json=in_json).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_refusal(error, text.split("\n")) from None
    return Loaded(_plain(root), root)


def _is_json(text: str) -> bool:
    if not text.lstrip().startswith(("{", "[")):
        return False
    try:
        json.loads(text, parse_int=len, object_pairs_hook=len)
    except (ValueError, RecursionError):
        return False
    return True


def _yaml_escape(match: re.Match[str]) -> str:
    """YAML has no surrogate pairs, and takes a few characters of JSON strings for line ends."""
    character = json.loads(f'"{match[0]}"')
    return f"\\U{ord(character):08x}"


def _syntax_refusal(error: yaml.MarkedYAMLError, lines: list[str]) -> Refused:
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    numbers = [min(mark.line + 1, len(lines)) for mark in marks] or [1]
    line, start = numbers[0], numbers[-1]
    said = f"{error.context} {error.problem}"
    if "depth" in said:
        return refusal("too_deep", line, limit=MAX_DEPTH)
    if comment := _json_comment(lines[:line]):
        return refusal("json_comment", comment)
    if re.match(" *\t", lines[line - 1]):
        return refusal("tab", line)
    if "escape" in said or "hexdecimal" in said:
        return refusal("bad_escape", line)
    if "quoted scalar" in said:
        return refusal("open_quote", start)
    if re.search(r"(^|[:,\[{-]) ?[“„‘«]", lines[line - 1].strip()):
        return refusal("curly_quotes", line)
    if "flow" in said:
        return refusal("open_bracket", line, start=start)
    if "mapping values" in said:
        return refusal("stray_colon", line)
    if "simple key" in said:
        return refusal("missing_colon", start)
    return refusal("syntax", line, text=lines[line - 1].strip()[:60])


def _json_comment(lines: list[str]) -> int | None:
    """The first line with a ``//`` or ``/*`` comment, in a file that is meant to be JSON."""
    if not "".join(lines).lstrip().startswith(("{", "/")):
        return None
    return next((at for at, line in enumerate(lines, start=1) if _JSON_COMMENT.search(line)), None)


def _plain(node: Node) -> Any:
    if isinstance(node.content, list):
        return [_plain(item) for item in node.content]
    if isinstance(node.content, dict):
        return {key: _plain(item) for key, item in node.content.items()}
    return node.content


def _step(node: Node, steps: list[str]) -> tuple[Node, list[str]] | None:
    content = node.content
    if isinstance(content, list) and re.fullmatch("[0-9]{1,9}", steps[0]):
        index = int(steps[0])
        return (content[index], steps[1:]) if index < len(content) else None
    if isinstance(content, dict):
        # A key, such as a ship's name, may hold dots of its own.
        for length in range(1, len(steps) + 1):
            if (key := ".".join(steps[:length])) in content:
                return content[key], steps[length:]
    return None
