"""Build a tree with line numbers from YAML events, within stated limits.

PyYAML's own composer recurses, in C too, and expands aliases without bound. Its event stream
does neither, so the limits are checked here as the events arrive.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from rules.files.decoding import composed
from rules.files.refusal import refusal
from rules.files.scalars import Scalar, unquoted_text, unquoted_value

MAX_DEPTH = 50
MAX_NODES = 200_000
MAX_CHARACTERS = 4_000_000

_STANDARD = "tag:yaml.org,2002:"
_TEXT_TAGS = ("!", _STANDARD + "str")
_TAGS = {None, "!"} | {
    _STANDARD + name for name in ("str", "int", "float", "bool", "null", "map", "seq")
}


@dataclass(slots=True)
class Node:
    line: int
    content: "Scalar | list[Node] | dict[str, Node]"


class TreeBuilder:
    """Reads one document. Raises ``Refused``."""

    def __init__(self, events: Iterator[yaml.Event], *, in_json: bool) -> None:
        self._events: Any = events
        self._in_json = in_json
        self._anchors: dict[str, Node] = {}
        self._nodes = 0
        self._characters = 0

    def document(self) -> Node:
        documents: list[Node] = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(next(self._events), 0)
                if node.content is not None:
                    documents.append(node)
            if len(documents) > 1:
                raise refusal("several_documents", _line(event))
        if not documents:
            raise refusal("empty")
        return documents[0]

    def _node(self, event: Any, depth: int) -> Node:
        line = _line(event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise refusal("unknown_alias", line, name=str(event.anchor)[:40])
            return self._copy(self._anchors[event.anchor], line, depth)
        self._count(line, depth, "too_many_values")
        if event.tag not in _TAGS:
            raise refusal("tag", line, tag=event.tag.replace(_STANDARD, "!!")[:60])
        if isinstance(event, yaml.ScalarEvent):
            node = Node(line, self._scalar(event))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(line, self._sequence(depth + 1))
        else:
            node = Node(line, self._mapping(depth + 1, in_braces=bool(event.flow_style)))
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any) -> Scalar:
        if event.style or event.tag in _TEXT_TAGS:
            return composed(event.value)
        return unquoted_value(event.value, _line(event), in_json=self._in_json)

    def _sequence(self, depth: int) -> list[Node]:
        items = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._node(event, depth))
        return items

    def _mapping(self, depth: int, *, in_braces: bool) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key, line = _key(event), _line(event)
            written = next(self._events)
            value = self._node(written, depth)
            if key == "<<" and not event.style:
                inherited = _merged(value) | inherited
            elif key in entries:
                raise refusal("duplicate_key", line, key=key[:60], first=entries[key].line)
            elif in_braces and _is_after_decimal_comma(event, written, entries):
                raise refusal("decimal_comma", line, digits=key[:20])
            else:
                entries[key] = Node(line, value.content)
        return inherited | entries

    def _copy(self, node: Node, line: int, depth: int) -> Node:
        self._count(line, depth, "alias_expansion")
        content = node.content
        if isinstance(content, list):
            return Node(line, [self._copy(item, line, depth + 1) for item in content])
        if isinstance(content, dict):
            self._characters += sum(map(len, content))
            return Node(
                line, {key: self._copy(item, line, depth + 1) for key, item in content.items()}
            )
        self._characters += len(content) if isinstance(content, str) else 0
        if self._characters > MAX_CHARACTERS:
            raise refusal("alias_text", line, limit=MAX_CHARACTERS)
        return Node(line, content)

    def _count(self, line: int, depth: int, excess: str) -> None:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise refusal(excess, line, limit=MAX_NODES)
        if depth > MAX_DEPTH:
            raise refusal("too_deep", line, limit=MAX_DEPTH)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _key(event: Any) -> str:
    if not isinstance(event, yaml.ScalarEvent) or event.tag not in _TAGS:
        raise refusal("complex_key", _line(event))
    return composed(event.value) if event.style else unquoted_text(event.value, _line(event))


def _is_after_decimal_comma(key: Any, value: Any, earlier: dict[str, Node]) -> bool:
    """YAML reads ``{x: 12,5}`` as 12, and then a key 5 with nothing written for its value."""
    if key.style or not key.value.isdigit() or not earlier:
        return False
    is_unwritten = isinstance(value, yaml.ScalarEvent) and not (value.value or value.style)
    return is_unwritten and next(reversed(earlier.values())).content is not None


def _merged(value: Node) -> dict[str, Node]:
    """The entries that a ``<<`` key brings in. The earlier of two sources wins."""
    entries: dict[str, Node] = {}
    for source in value.content if isinstance(value.content, list) else [value]:
        if not isinstance(source.content, dict):
            raise refusal("bad_merge", source.line)
        for key, node in source.content.items():
            entries.setdefault(key, node)
    return entries
