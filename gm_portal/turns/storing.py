"""Values as the database keeps them."""

import re
import unicodedata
import zlib
from typing import Any

import msgspec
from django.db import models

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class CompressedText(models.Field[str, str]):
    """Text in Python, backups and archives, and zlib's bytes in the database.

    A query can ask only whether it is empty.
    """

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: str) -> bytes:
        if not isinstance(value, str):
            raise TypeError(f"{self.name} must be text")
        return zlib.compress(value.encode()) if value else b""

    def from_db_value(self, value: bytes | memoryview | None, *_: Any) -> str | None:
        if value is None:
            return None
        return zlib.decompress(value).decode() if value else ""


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def storable(text: str) -> str:
    """Users' text less what PostgreSQL or UTF-8 cannot hold, with every place in it unmoved."""
    return _UNSTORABLE.sub("\ufffd", text)


def prose(text: str) -> str:
    """A GM's reason or story as it goes into a record."""
    return unicodedata.normalize("NFC", storable(text)).replace("\r\n", "\n").strip()
