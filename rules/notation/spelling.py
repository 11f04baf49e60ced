"""The forms in which words are compared: folded, stemmed, and by sound across alphabets."""

import re
import unicodedata
from functools import lru_cache

_LATIN_TWINS = "aeopcyxkmthb"
_CYRILLIC_TWINS = "аеорсухкмтнв"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS + "і", _LATIN_TWINS + "i")
_CYRILLIC = re.compile("[а-яі]")
_LATIN = re.compile("[a-z]")
_DROPPED = re.compile("[\u0300-\u036f]|['’ʼ]s$|['’ʼ]")

_ENDINGS = frozenset(
    """
    а я у ю е ы и о ь й ом ем ой ей ою ью ам ям ах ях ов ев ами ями
    ый ий ая яя ое ее ые ие ую юю ым им ых их ого его ому ему ыми ими
    a e i o u y s es em om ow ie ia iu ii ej ym im ami ach owi iem ego emu ych ich ymi imi owie
    am ov oy oj ey yy iy yj ij aya uyu omu ogo
    """.split()  # noqa: SIM905
)
_SHORTEST_STEM = 3
_FLEETING_VOWEL = re.compile("(?:ie|[eео])([^aeiouyаеиоуыэюя])ь?$")
_LONGEST_FLEETING = 4
_PET_ENDINGS = {"sia": "sk", "nia": "nk", "ша": "шк", "ня": "ньк"}
# Polish softens a stem's last consonant before -e: Kobra, Kobrze; Kaśka, Kaśce.
_SOFTENED = {"rze": "r", "dzie": "d", "cie": "t", "dze": "g", "ce": "k"}

_ROMANISED = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True))
    | {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia"}
    | {"ь": "", "ъ": "", "y": "i", "j": "i", "w": "v", "x": "ks", "q": "k"}
)
_SAME_SOUNDS = {"shch": "sh", "sch": "sh", "sz": "sh", "cz": "ch", "kh": "h", "ph": "f"}
_SAME_SOUNDS |= {"th": "t", "ce": "se", "ci": "si", "ch": "ch", "zh": "zh", "c": "k", "z": "s"}
_SOUNDS = re.compile("|".join(_SAME_SOUNDS))
_DOUBLED = re.compile(r"(.)(?=\1)")


@lru_cache(maxsize=8192)
def fold(word: str) -> str:
    """A word without case, accents, a possessive 's or letters from the wrong alphabet."""
    # "й" is a letter of its own, so it hides while the accents come off.
    key = unicodedata.normalize("NFKC", word).casefold().replace("й", "\0").replace("ł", "l")
    key = _DROPPED.sub("", unicodedata.normalize("NFD", key)).replace("\0", "й")
    if _CYRILLIC.search(key) and _LATIN.search(key):
        latin = key.translate(_TO_LATIN)
        cyrillic = key.translate(_TO_CYRILLIC)
        if latin.isascii() and _LATIN.search(cyrillic):
            return latin
        mostly_latin = len(_LATIN.findall(key)) > len(_CYRILLIC.findall(key))
        return latin if latin.isascii() and mostly_latin else cyrillic
    return key


def cyrillic_twin(key: str) -> str:
    """The Russian word that a Latin one looks like: "he" for "HE"."""
    return key.translate(_TO_CYRILLIC)


@lru_cache(maxsize=8192)
def stems(key: str) -> tuple[str, ...]:
    """Every stem that a folded word may have, sorted. Two forms of one word share at least one."""
    found = {key}
    for size in (1, 2, 3, 4):
        if key[-size:] in _ENDINGS:
            found.add(key[:-size])
    fleeting = _FLEETING_VOWEL.search(key, len(key) - _LONGEST_FLEETING)
    found.add((key[: fleeting.start()] + fleeting[1] if fleeting else key).replace("rzl", "rl"))
    if key.endswith("e"):
        for soft, hard in _SOFTENED.items():
            if key.endswith(soft):
                found.add(key.removesuffix(soft) + hard)
    return tuple(sorted([stem for stem in found if len(stem) >= _SHORTEST_STEM]))


def pet_stems(key: str) -> tuple[str, ...]:
    """The stem of a first name's familiar form: Kaśka for Kasia, Машка for Маша."""
    for ending in (key[-3:], key[-2:]):
        if ending in _PET_ENDINGS:
            return (key.removesuffix(ending) + _PET_ENDINGS[ending],)
    return ()


def sound(key: str) -> str:
    """A rough Latin spelling on which Медуза and Medusa agree."""
    plain = _SOUNDS.sub(lambda found: _SAME_SOUNDS[found[0]], key.translate(_ROMANISED))
    return _DOUBLED.sub("", plain)


def without_negation(key: str) -> str:
    """The word less a prefix that reverses it, or the word itself."""
    for prefix in ("не", "без", "nie", "bez", "non", "un", "dis", "ne"):
        if key.startswith(prefix):
            return key.removeprefix(prefix)
    return key
