"""Lists of weapons: "port batteries and lances", "2 fighters + 2 bombers", "no torpedoes"."""

from itertools import pairwise
from typing import Any, get_args

from msgspec import Struct

from rules.gothic.parser.reader import Reader
from rules.gothic.parser.targets import ORDNANCE_WORDS
from rules.gothic.profiles import CRAFT, GUNS, TUBES, Mount
from rules.notation import Token

FIRED = ("guns", *GUNS, "nova_cannon")
LAUNCHED = (*TUBES, *CRAFT, "craft")
WEAPONS = {f"weapon.{kind}": kind for kind in (*FIRED, *LAUNCHED)}
MOUNTS: dict[str, Mount] = {f"mount.{mount}": mount for mount in get_args(Mount)}
_SIDES: dict[str, Mount] = {"left": "port", "right": "starboard", "forward": "prow"}
_NOUNS = frozenset({*WEAPONS, "broadside"})
_COUNTED = frozenset({*WEAPONS, "squadron"})
_MOUNT_WORDS = frozenset(MOUNTS)
_PLACES = frozenset({*MOUNTS, *_SIDES})
_BEFORE_NOUN = frozenset({*_SIDES, "both", "all", "rest"})
SQUADRONS = tuple(f"weapon.{kind}" for kind in CRAFT)
_NEGATIONS = ("without", "hold")


class Arm(Struct):
    """One entry of the list. ``kind`` is empty for a mount that waits for its noun."""

    kind: Any = ""
    mount: Mount | None = None
    count: float | None = None


class Arms(Struct):
    entries: list[Arm] = []
    verb: str = ""
    """``fire``, ``launch`` or nothing."""
    is_negated: bool = False

    def has(self, *kinds: str) -> bool:
        return any(arm.kind in kinds for arm in self.entries)


def starts_weapon(reader: Reader, ahead: int = 0) -> bool:
    """Whether a weapon, a count of squadrons or a mount begins at that word."""
    meanings = reader.word(ahead).meanings
    if "squadron" in meanings or not _NOUNS.isdisjoint(meanings):
        return True
    if reader.sees_number(ahead):
        return reader.sees(*_COUNTED, ahead=ahead + 1)
    if _BEFORE_NOUN.isdisjoint(meanings):
        return not _MOUNT_WORDS.isdisjoint(meanings)
    return reader.sees(*_NOUNS, ahead=ahead + 1) or reader.sees(*_MOUNT_WORDS, ahead=ahead + 1)


def take_arms(reader: Reader, *, joined: bool = True) -> Arms:
    """Weapons and their verb, in any order. Without ``joined``, stop at the first "and"."""
    arms = Arms()
    is_fresh = True
    while True:
        word = reader.word()
        if not ORDNANCE_WORDS.isdisjoint(word.meanings) and "at" in reader.filler():
            # In "at the torpedoes" they are shot at.
            break
        if _take_verb(reader, arms) or _take_needless_exception(reader, arms):
            continue
        if _take_arm(reader, word, arms, is_fresh):
            is_fresh = False
        elif joined and arms.entries and not is_fresh and _take_joint(reader, arms):
            is_fresh = True
        else:
            break
    if arms.entries:
        _share_nouns_and_mounts(arms.entries)
    return arms


def _take_verb(reader: Reader, arms: Arms) -> bool:
    if reader.sees(*_NEGATIONS) and not (arms.verb or arms.is_negated):
        is_before_verb = reader.sees("fire", "launch", ahead=1)
        if arms.entries:
            arms.is_negated = is_before_verb or reader.sees("hold")
        else:
            arms.is_negated = is_before_verb or starts_weapon(reader, ahead=1)
        return arms.is_negated and reader.take(*_NEGATIONS)
    verb = reader.take_choice({"launch": "launch", "fire": "fire"})
    if verb and starts_weapon(reader, ahead=1):
        reader.take(":", "-")
    if verb is None and not arms.entries and reader.take("everything"):
        verb = "fire"
    arms.verb = verb or arms.verb
    return verb is not None


def _take_needless_exception(reader: Reader, arms: Arms) -> bool:
    """Pass the end of "everything but torpedoes": guns never include ordnance or the nova."""
    apart = (f"weapon.{kind}" for kind in (*LAUNCHED, "nova_cannon"))
    if not (reader.sees("except") and reader.sees(*apart, ahead=1)):
        return False
    is_guns = all(arm.kind in ("", "guns") for arm in arms.entries) and arms.verb != "launch"
    if arms.is_negated or not is_guns or not (arms.entries or arms.verb):
        return False
    reader.take_word()
    reader.take_word()
    return True


def _take_arm(reader: Reader, word: Token, arms: Arms, is_fresh: bool) -> bool:
    """One word of an entry. ``is_fresh`` is set at the start, and after an "and"."""
    meanings, entries, has_verb = word.meanings, arms.entries, bool(arms.verb)
    last = None if is_fresh or not entries else entries[-1]
    if "both" in meanings and reader.sees("broadside", ahead=1):
        reader.take_word()
        entries += (Arm("guns", "port"), Arm("guns", "starboard"))
    elif "all" in meanings or "everything" in meanings or "rest" in meanings:
        is_before_target = bool(reader.word(1).names) or reader.sees("nearest", "again", ahead=1)
        if not (entries or has_verb or is_before_target or starts_weapon(reader, ahead=1)):
            return False
        if not entries and not starts_weapon(reader, ahead=1):
            entries.append(Arm())
    elif word.number is not None and not word.ordinal:
        if not starts_weapon(reader):
            return False
        entries.append(Arm(count=word.number))
    elif "pair" in meanings and reader.sees("squadron", *SQUADRONS, ahead=1):
        entries.append(Arm(count=2))
    elif last and last.kind in CRAFT and "wave" in meanings and reader.word(1).label is None:
        pass
    elif not _PLACES.isdisjoint(meanings) and (mount := _mount(reader, has_verb or bool(last))):
        _add_mount(reader, entries, last, mount)
    elif "squadron" in meanings:
        _add_squadrons(reader, entries, last)
    elif not _NOUNS.isdisjoint(meanings):
        _add_noun(reader, entries, last)
    else:
        return False
    reader.take_word()
    return True


def _add_squadrons(reader: Reader, entries: list[Arm], last: Arm | None) -> None:
    """The word in "a squadron of bombers", or the sign in "bombers x2"."""
    if last is None:
        is_plural = reader.word().key.endswith(("s", "и", "y"))
        entries.append(Arm(count=None if is_plural else 1))
    elif last.kind in CRAFT and last.count is None and reader.sees_number(1):
        reader.take_word()
        last.count = reader.word().number


def _add_noun(reader: Reader, entries: list[Arm], last: Arm | None) -> None:
    kind = reader.choice(WEAPONS) or "guns"
    if last is None:
        is_single = reader.sees("single") and not (
            reader.sees("wave", ahead=1) or reader.sees_number(1)
        )
        entries.append(Arm(kind, count=1 if is_single else None))
    elif not last.kind or (last.kind == "guns" and kind in GUNS):
        last.kind = kind
    elif kind != "guns":
        entries.append(Arm(kind))


def _mount(reader: Reader, is_expected: bool) -> Mount | None:
    """The mount that the next word names, unless it is the side of a turn."""
    if reader.sees(*_NOUNS, ahead=1):
        return reader.choice(MOUNTS) or reader.choice(_SIDES)
    if reader.sees_number(1) or reader.sees("forward"):
        return None
    mount, side = reader.choice(MOUNTS), reader.choice(_SIDES)
    is_listed = reader.sees("and", ahead=1) and starts_weapon(reader, ahead=2)
    # After "port side at A", a bare "right at B" is the other broadside.
    follows_mount = any(said.value.mount for said in reader.lately_said("fire"))
    is_aimed = (mount is not None or follows_mount) and bool(reader.word(1).names)
    return mount or side if is_expected or is_listed or is_aimed or not side else None


def _add_mount(reader: Reader, entries: list[Arm], last: Arm | None, mount: Mount) -> None:
    if last is None or last.mount or (last.kind and reader.sees(*WEAPONS, ahead=1)):
        entries.append(Arm(mount=mount))
        return
    # A mount after its weapons covers them all: "batteries and lances of the port side".
    last.mount = mount
    for arm in entries if reader.sees("broadside", ahead=1) else ():
        arm.mount = arm.mount or mount


def _take_joint(reader: Reader, arms: Arms) -> bool:
    if not (reader.sees("and", ",", "/") and starts_weapon(reader, ahead=1)):
        return False
    start = reader.cursor.position
    is_comma = reader.sees(",")
    reader.take_word()
    rest = [meaning for word in reader.rest_of_clause() for meaning in word.meanings]
    is_new_order = any(meaning in (*_NEGATIONS, "fire", "launch") for meaning in rest)
    turns_to_guns = arms.verb == "launch" and any(WEAPONS.get(each) in FIRED for each in rest)
    if is_comma and (is_new_order or turns_to_guns or arms.is_negated):
        reader.cursor.back_to(start)
        return False
    return True


def _share_nouns_and_mounts(entries: list[Arm]) -> None:
    """Both of "port and prow lances" are lances; "port batteries and lances" are all to port."""
    kind = "guns"
    for arm in reversed(entries):
        if not arm.kind:
            arm.kind = "craft" if arm.count else kind
        kind = arm.kind if arm.mount and arm.kind in GUNS else "guns"
    for before, arm in pairwise(entries):
        if arm.kind in GUNS and before.kind in GUNS:
            arm.mount = arm.mount or before.mount
