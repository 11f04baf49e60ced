"""From a file's bytes to clean text. An encoding other than Unicode is named, never guessed."""

import json
import re
import unicodedata

from rules.files.refusal import refusal

_OTHER_FORMATS = {
    b"PK\x03\x04": "ZIP (DOCX, XLSX, ODT)",
    b"\xd0\xcf\x11\xe0": "DOC, XLS",
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "GZIP",
}
_END_JUNK = "\x00\x1a"


def decode_text(data: bytes, encoding: str = "") -> str:
    """The text that ``decode_exactly`` reads, cleaned."""
    return clean_text(decode_exactly(data, encoding))


def decode_exactly(data: bytes, encoding: str = "") -> str:
    """Read the named encoding, or else Unicode, or raise ``Refused``. The caller limits the size.

    Unicode is what ``json.loads`` takes: UTF-8, and the UTF-16 that Notepad and PowerShell save.
    """
    for start, name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise refusal("other_format", format=name)
    codec = encoding or json.detect_encoding(data)
    try:
        return data.decode(codec)
    except UnicodeDecodeError as error:
        line = clean_text(error.object[: error.start].decode(codec, "replace")).count("\n") + 1
        if encoding:
            raise refusal("not_in_encoding", line, encoding=encoding) from None
        raise refusal("not_unicode", line) from None
    except (LookupError, ValueError):
        raise refusal("unknown_encoding", encoding=encoding) from None


def clean_text(text: str) -> str:
    """Text in NFC with LF line ends, without byte-order marks or a closing Ctrl-Z."""
    text = text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = text.replace("\r", "\n")
    body = text.rstrip(_END_JUNK + "\n ")
    tail = text[len(body) :].replace("\x00", "").replace("\x1a", "")
    return composed(body + tail)


def composed(text: str) -> str:
    """The text in NFC: each accent joined to its letter."""
    if text.isascii():
        return text
    # Normalising sorts each run of accents in quadratic time, so it goes by pieces.
    pieces = re.findall(r"(?s).{1,500}[\u0300-\u036f]{0,30}", text)
    return "".join(unicodedata.normalize("NFC", piece) for piece in pieces)
