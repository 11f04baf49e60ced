"""Open XML, zipped and JSON files as element trees without namespaces, within stated limits."""

import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, SubElement, TreeBuilder
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError
from msgspec.structs import replace

from rules.files.decoding import decode_text
from rules.files.plain_data import load
from rules.phrases import Value, message
from rules.problems import Problem, Refused

MEGABYTE = 2**20
MAX_FILES = 50
MAX_FILE_BYTES = 8 * MEGABYTE
MAX_TOTAL_BYTES = 40 * MEGABYTE
MAX_ELEMENTS = 500_000
MAX_DEPTH = 100
MAX_NAME = 120

_ROOTS = ("catalogue", "gameSystem", "roster")
_SUFFIXES = (".cat", ".gst", ".ros", ".json", ".xml")


def refusal(code: str, /, **values: Value) -> Refused:
    return Refused([Problem(message=message(f"battlescribe.{code}", **values), blocking=True)])


def tidy(text: str | None) -> str:
    """A name or a value on one line, of a length that a table can show."""
    printable = "".join(c if c.isprintable() else " " for c in (text or "")[: 4 * MAX_NAME])
    return " ".join(printable.split())[:MAX_NAME]


def name_of(element: Element) -> str:
    return tidy(element.get("name"))


def open_documents(files: Sequence[tuple[str, bytes]], encoding: str) -> list[tuple[str, Element]]:
    """Each document's root with its file's name. ``Refused`` lists every bad file, by place."""
    if len(files) > MAX_FILES:
        raise refusal("too_many_files", limit=MAX_FILES)
    reader = _Reader(encoding)
    documents: list[tuple[str, Element]] = []
    problems: list[Problem] = []
    for name, data in files:
        try:
            documents += [(name, reader.root(content)) for content in _contents(data)]
        except Refused as refused:
            problems += [replace(problem, place=name) for problem in refused.problems]
        if reader.size > MAX_TOTAL_BYTES or reader.elements > MAX_ELEMENTS:
            break
    if problems:
        raise Refused(problems)
    return documents


def _contents(data: bytes) -> Iterator[bytes]:
    if not _within_limit(data).startswith(b"PK"):
        yield data
        return
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(_SUFFIXES) and "__MACOSX" not in member.filename
            ]
            if not members:
                raise refusal("empty_archive")
            if len(members) > MAX_FILES:
                raise refusal("too_many_files", limit=MAX_FILES)
            for member in members:
                # Only these two methods unpack no more than they are asked for.
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise refusal("bad_archive")
                with archive.open(member) as packed:
                    yield _within_limit(packed.read(MAX_FILE_BYTES + 1))
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise refusal("bad_archive") from None


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_FILE_BYTES:
        raise refusal("too_large", limit=MAX_FILE_BYTES // MEGABYTE)
    return data


class _Reader:
    """Counts bytes and elements over all the files of one import."""

    def __init__(self, encoding: str) -> None:
        self.encoding = encoding
        self.size = 0
        self.elements = 0

    def root(self, data: bytes) -> Element:
        self.size += len(data)
        if self.size > MAX_TOTAL_BYTES:
            raise refusal("too_large_together", limit=MAX_TOTAL_BYTES // MEGABYTE)
        text = decode_text(data, self.encoding).lstrip()
        root = None
        if text.startswith("<"):
            root = self._from_xml(text)
        elif text.startswith("{"):
            root = self._from_json(load(text).value)
        if root is None or root.tag not in _ROOTS:
            raise refusal("not_battlescribe")
        return root

    def count_element(self) -> None:
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            raise refusal("too_many_elements", limit=MAX_ELEMENTS)

    def _from_xml(self, text: str) -> Element:
        parser = DefusedXMLParser(target=_Builder(self), forbid_dtd=True)
        try:
            parser.feed(text)
            root: Element = parser.close()
        except DefusedXmlException:
            raise refusal("doctype") from None
        except ParseError as error:
            raise refusal("bad_xml", line=error.position[0], column=error.position[1] + 1) from None
        return root

    def _from_json(self, value: dict[str, Any]) -> Element | None:
        for tag in _ROOTS:
            if isinstance(value.get(tag), dict):
                return self._filled(Element(tag), value[tag])
        return None

    def _filled(self, element: Element, fields: dict[str, Any]) -> Element:
        """New Recruit writes ``<costs><cost/></costs>`` as ``"costs": [{}]``."""
        self.count_element()
        for key, value in fields.items():
            if isinstance(value, list):
                self.count_element()
                holder = SubElement(element, key)
                tag = key[:-3] + "y" if key.endswith("ies") else key[:-1]
                for item in value:
                    if isinstance(item, dict):
                        self._filled(SubElement(holder, tag), item)
            elif key == "$text" and value is not None:
                element.text = str(value)
            elif isinstance(value, bool):
                element.set(key, str(value).lower())
            elif isinstance(value, str | int | float):
                element.set(key, str(value))
        return element


class _Builder(TreeBuilder):
    def __init__(self, reader: _Reader) -> None:
        super().__init__()
        self._reader = reader
        self._depth = 0

    def start(self, tag: Any, attrs: Any, /) -> Element:
        self._reader.count_element()
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise refusal("too_deep", limit=MAX_DEPTH)
        return super().start(tag.rpartition("}")[2], attrs)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2])
