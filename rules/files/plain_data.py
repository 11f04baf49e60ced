"""YAML and JSON files as plain dicts, lists, text, numbers, booleans and None."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.files.decoding import clean_text, decode_text
from rules.files.json_events import is_json, json_events
from rules.files.refusal import refusal
from rules.files.tree import Node, TreeBuilder
from rules.files.writing import dump
from rules.files.yaml_events import yaml_events

__all__ = ["MAX_BYTES", "Loaded", "dump", "load"]

MAX_BYTES = 2 * 1024 * 1024

# A file copied from a chat. Its first line stays, empty, so that line numbers hold.
_CODE_FENCE = re.compile(r"```\w* *\n(.*\n)```\s*", re.DOTALL)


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
    in_json = is_json(text)
    events = json_events(text) if in_json else yaml_events(text)
    root = TreeBuilder(events, in_json=in_json).document()
    return Loaded(_plain(root), root)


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
