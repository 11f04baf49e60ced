"""YAML and JSON files as plain dicts, lists, text, numbers, booleans and None."""

import re

from rules.files.decoding import clean_text, decode_text
from rules.files.events import is_json, json_events, yaml_events
from rules.files.refusal import refusal
from rules.files.tree import Node, TreeBuilder
from rules.files.writing import dump

__all__ = ["MAX_BYTES", "Node", "dump", "load"]

MAX_BYTES = 2 * 1024 * 1024

# A file copied from a chat. Its first line stays, empty, so that line numbers hold.
_CODE_FENCE = re.compile(r"```\w* *\n(.*\n)```\s*", re.DOTALL)


def load(data: bytes | str, encoding: str = "") -> Node:
    """Read YAML or JSON, or raise ``Refused`` with the line and the cause."""
    if len(data) > MAX_BYTES:
        raise refusal("too_large", limit=MAX_BYTES // 2**20)
    text = decode_text(data, encoding) if isinstance(data, bytes) else clean_text(data)
    if fenced := _CODE_FENCE.fullmatch(text):
        text = "\n" + fenced[1]
    in_json = is_json(text)
    events = json_events(text) if in_json else yaml_events(text)
    return TreeBuilder(events, in_json=in_json).document()
