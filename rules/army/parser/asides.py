"""Words that point at other words: corrections ("не штурм, а прорыв") and pronouns ("за ним")."""

from itertools import takewhile

from rules.army.parser.roster import Named, Roster
from rules.army.parser.words import GLUE, Sentence, Word, absorb, neighbour

_CHOICES = ("order", "formation")
_DIRECTIONS = frozenset({"direction.vanguard", "direction.rearguard"})
_AFTER_DENIAL = (",", "filler", "versus", "exactly")


def settle_asides(sentence: Sentence, roster: Roster) -> None:
    for place, word in enumerate(sentence):
        match word.role:
            case "not":
                _read_correction(sentence, place)
            case "instead" | "except":
                _read_rejection(sentence, place)
            case "pronoun":
                _read_pronoun(sentence, place, roster)
            case "," if word.token.key == "but" and _follows_all(sentence, place):
                word.role = "except"
            case "number" if word.token.ordinal and _ends_a_target(sentence, place):
                absorb(word)
        if roster.is_deploying and not _DIRECTIONS.isdisjoint(word.token.meanings):
            _read_direction(sentence, place)
        if word.role in ("direction", "instead"):
            word.role = "unknown"


def _read_correction(words: Sentence, place: int) -> None:
    """Drop what is denied in "не клин, а фаланга", "nie atak tylko szturm" or "X, not Y"."""
    denied = neighbour(words, place, 1)
    if denied is None or denied.role != "negated":
        return
    after = words[words.index(denied) + 1 :]
    between = list(takewhile(lambda word: word.role in _AFTER_DENIAL, after))
    chosen = next((w for w in after[len(between) :] if w.role not in ("left", "right")), None)
    has_but = any("clause" in word.token.meanings or word.role == "exactly" for word in between)
    is_afterthought = place > 0 and words[place - 1].role == ","
    is_afterthought &= chosen is None or chosen.role == "break"
    if chosen and chosen.role in _CHOICES and has_but:
        absorb(words[place], denied, *between)
    elif is_afterthought and _has_other_choice(words[:place], denied):
        absorb(words[place], denied)


def _read_rejection(words: Sentence, place: int) -> None:
    """Drop what is rejected in "вместо штурма прорыв" and "прорыв, а не штурм"."""
    rejected = neighbour(words, place, 1)
    if rejected and rejected.role in _CHOICES and _has_other_choice(words, rejected):
        absorb(words[place], rejected)


def _has_other_choice(words: Sentence, rejected: Word) -> bool:
    """Whether exactly one order or formation is left, so that it is clear what replaces it."""
    values = {word.value for word in words if word.role in _CHOICES and word is not rejected}
    return len(values) == 1 and rejected.value not in values


def _read_pronoun(words: Sentence, place: int, roster: Roster) -> None:
    """The unit before in "кроме арты, она в обороне"; the one before that in "арта за ним"."""
    word = words[place]
    names = [other for other in words[:place] if other.role == "name" and other.named.is_own]
    before = neighbour(words, place, -1)
    is_behind = place > 0 and "behind" in words[place - 1].token.meanings
    if is_behind and len(names) > 1 and before is names[-1]:
        words[place - 1].role = "behind"
        word.role, word.named = "name", names[-2].named
    elif excepted := _just_excepted(words[:place]):
        ids = tuple(id_ for other in excepted for id_ in roster.members(other.named))
        word.role, word.named = "name", Named(ids)
    else:
        word.role = "unknown" if word.token.meanings == ("pronoun",) else "filler"


def _just_excepted(before: Sentence) -> list[Word]:
    """The names that end these words, if "except" opens their list."""
    names: list[Word] = []
    for word in reversed(before):
        if word.role == "except":
            return names
        if word.named.is_own:
            names.insert(0, word)
        elif word.role not in GLUE and word.role != ",":
            break
    return []


def _follows_all(words: Sentence, place: int) -> bool:
    before, after = neighbour(words, place, -1), neighbour(words, place, 1)
    return bool(before and after and before.role == "all" and after.named.is_own)


def _ends_a_target(words: Sentence, place: int) -> bool:
    """In "hit the Dread first" the ordinal names no unit."""
    before, after = neighbour(words, place, -1), neighbour(words, place, 1)
    is_last = after is None or after.role in (",", "break")
    return is_last and words[place].number == 1 and bool(before and before.named.targets)


def _read_direction(words: Sentence, place: int) -> None:
    """At deployment "арту назад" names a line. Beside an order "вперёд" is only a war cry."""
    word = words[place]
    if word.role == "name":
        return
    line = next(meaning for meaning in word.token.meanings if meaning in _DIRECTIONS)
    before, after = neighbour(words, place, -1), neighbour(words, place, 1)
    is_placed = before is not None and (before.role == "rest" or before.named.is_own)
    if is_placed and (after is None or after.role in (",", "break", "column", "number")):
        word.role, word.value = "line", line.partition(".")[2]
