import unicodedata

import pytest

from rules.files.decoding import decode_text
from rules.problems import Refused

RUSSIAN = [
    "Агриппа: вперёд 15",
    "heading: С",
    "name: Ёж",
    "сук",
    "hex №1",
    "ОГОНЬ ПО ВСЕМ ЦЕЛЯМ, ПОЛНЫЙ ВПЕРЁД",
]
POLISH = ["name: Żółw", "żółć", "są", "PÓŁNOC", "CZĘŚĆ", "„Błyskawica” – naprzód", "2×3 Łoś"]


CODE_PAGES = [
    (RUSSIAN, "windows-1251"),
    (["Аврора"], "koi8-r"),
    (["Аврора"], "cp866"),
    (POLISH, "windows-1250"),
    (["Wąż"], "iso-8859-2"),
]


@pytest.mark.parametrize("mark", ["\ufeff", "\ufeff\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_every_marked_unicode_form_gives_the_same_text(encoding, mark):
    for text in [*RUSSIAN, *POLISH, "a: 1\n"]:
        assert decode_text((mark + text).encode(encoding)) == decode_text(text.encode()) == text


@pytest.mark.parametrize(("texts", "encoding"), CODE_PAGES)
def test_a_named_encoding_is_read(texts, encoding):
    assert [decode_text(text.encode(encoding), encoding) for text in texts] == texts


@pytest.mark.parametrize(("texts", "encoding"), CODE_PAGES)
def test_an_encoding_that_is_not_named_is_never_guessed(texts, encoding):
    with pytest.raises(Refused, match=r"Line 3 is not Unicode.*in UTF-8.*--encoding"):
        decode_text(f"a: 1\r\nb: 2\rname: {texts[0]}".encode(encoding))


def test_line_ends_accents_and_stray_marks_are_cleaned():
    text = unicodedata.normalize("NFD", "Żółw\r\n\ufeffй\rb\r\n\x1a")
    assert decode_text(text.encode()) == "Żółw\nй\nb\n"


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"PK\x03\x04rest", "", "ZIP"),
        (bytes(range(256)), "", "is not Unicode text"),
        ("Агриппа вперёд\n".encode("utf-8-sig") + "да".encode("cp1251"), "", "Line 2 is not"),
        ("а\nб\nв".encode("utf-16")[:-1], "", "Line 3 is not"),
        ("a\nИ".encode(), "windows-1251", "Line 2 is not in the windows-1251"),
        (b"a", "ansi-ish", "“ansi-ish” is not known"),
        (b"a", "zlib", "“zlib” is not known"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(data, encoding, cause):
    with pytest.raises(Refused, match=cause):
        decode_text(data, encoding)
