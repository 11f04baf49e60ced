"""The font of our pictures, and how much room words take in it."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FAMILY = "DejaVu Sans"
FONT_FILES = {
    False: Path(__file__).with_name("fonts") / "DejaVuSans.ttf",
    True: Path(__file__).with_name("fonts") / "DejaVuSans-Bold.ttf",
}
"""By whether the face is bold."""

_UNITS_PER_EM = 2048
_SMALLEST_SIZE = 10
# What XML forbids, and the marks that would reverse the words around a name.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)


def one_line(text: str) -> str:
    """Text with single spaces, and without characters that no output can hold."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(letter, bold) for letter in text)


def fitted(text: str, size: float, room: float, bold: bool = False) -> tuple[str, float]:
    """Words and a size that fit the room: first made up to a fifth smaller, then cut."""
    width = text_width(text, size, bold)
    if width <= room:
        return text, size
    smallest = min(size, max(_SMALLEST_SIZE, size * 0.8))
    if width * smallest / size <= room:
        return text, size * room / width
    return cut(text, smallest, room, bold), smallest


def cut(text: str, size: float, room: float, bold: bool = False) -> str:
    """The words, or as much of them as fits before an ellipsis."""
    if text_width(text, size, bold) <= room:
        return text
    left = room - text_width("…", size, bold)
    for index, letter in enumerate(text):
        left -= size * _advance(letter, bold)
        if left < 0:
            return text[:index].rstrip() + "…"
    return text


def wrapped(text: str, size: float, room: float, most: int, bold: bool = False) -> list[str]:
    """At most ``most`` lines that each fit the room."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or text_width(f"{lines[-1]} {word}", size, bold) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [cut(line, size, room, bold) for line in lines]


@lru_cache(maxsize=8192)
def _advance(letter: str, bold: bool) -> float:
    # A browser draws the scripts and emoji that DejaVu lacks in another font, a full em wide.
    least = 1.2 if ord(letter) >= 0x2E80 else 0
    return max(least, _font(bold).getlength(letter) / _UNITS_PER_EM)


@cache
def _font(bold: bool) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(FONT_FILES[bold], _UNITS_PER_EM, layout_engine=ImageFont.Layout.BASIC)
