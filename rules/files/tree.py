"""Build a tree with line numbers from YAML events, within stated limits.

PyYAML's own composer recurses, in C too, and expands aliases without bound. Its event stream
does neither, so the limits are checked here as the events arrive.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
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
    """A value in a file, and its ``parts`` by key or index. Keys are text, exactly as written."""

    line: int
    value: Any
    parts: "dict[str, Node]" = field(default_factory=dict, repr=False, compare=False)

    def line_of(self, place: str) -> int | None:
        """The line of a dotted path such as ``ships.0.hex``, or of the nearest part around it.

        None when not even the first step is in the file.
        """
        node, line, steps = self, None, []
        for step in place.split("."):
            # A key, such as a ship's name, may hold dots of its own.
            steps.append(step)
            if part := node.parts.get(".".join(steps)):
                node, line, steps = part, part.line, []
        return line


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
                if node.value is not None:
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
            node = _list(line, self._sequence(depth + 1))
        else:
            node = _dict(line, self._mapping(depth + 1, in_braces=bool(event.flow_style)))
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
                entries[key] = Node(line, value.value, value.parts)
        return inherited | entries

    def _copy(self, node: Node, line: int, depth: int) -> Node:
        self._count(line, depth, "alias_expansion")
        if isinstance(node.value, list):
            return _list(line, [self._copy(each, line, depth + 1) for each in node.parts.values()])
        if isinstance(node.value, dict):
            self._characters += sum(map(len, node.parts))
            return _dict(line, {k: self._copy(v, line, depth + 1) for k, v in node.parts.items()})
        self._characters += len(node.value) if isinstance(node.value, str) else 0
        if self._characters > MAX_CHARACTERS:
            raise refusal("alias_text", line, limit=MAX_CHARACTERS)
        return Node(line, node.value)

    def _count(self, line: int, depth: int, excess: str) -> None:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise refusal(excess, line, limit=MAX_NODES)
        if depth > MAX_DEPTH:
            raise refusal("too_deep", line, limit=MAX_DEPTH)


def _list(line: int, items: list[Node]) -> Node:
    return Node(line, [each.value for each in items], {str(n): e for n, e in enumerate(items)})


def _dict(line: int, entries: dict[str, Node]) -> Node:
    return Node(line, {key: each.value for key, each in entries.items()}, entries)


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
    return is_unwritten and next(reversed(earlier.values())).value is not None


def _merged(value: Node) -> dict[str, Node]:
    """The entries that a ``<<`` key brings in. The earlier of two sources wins."""
    entries: dict[str, Node] = {}
    for source in value.parts.values() if isinstance(value.value, list) else [value]:
        if not isinstance(source.value, dict):
            raise refusal("bad_merge", source.line)
        for key, node in source.parts.items():
            entries.setdefault(key, node)
    return entries
