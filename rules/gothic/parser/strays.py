"""Words that give no order: headings are passed, and the others are asked about."""

from rules.gothic.parser.mentions import take_mention
from rules.gothic.parser.moves import SPECIALS, Step
from rules.gothic.parser.reader import Reader
from rules.gothic.parser.roster import named_ids
from rules.gothic.parser.weapons import starts_weapon

_UNSAFE = {
    **dict.fromkeys(("when", "failing_that", "fails"), "notation.stray_condition"),
    **dict.fromkeys(("cancel", "hold", "hold_fire"), "notation.stray_negation"),
}


def read_heading(reader: Reader) -> bool:
    """Words that only lay a post out: "Turn 3", "Movement:", the player's own side."""
    if not reader.starts_sentence:
        return False
    word = reader.word()
    if "round" in word.meanings and reader.word(1).label == reader.view.turn:
        reader.take_word()
    elif "fire" in word.meanings and reader.sees(":", ahead=1):
        if not reader.sees("break", "everything", "all", ahead=2):
            return False
    elif "weapon.guns" in word.meanings:
        if not (reader.sees(":", ahead=1) and starts_weapon(reader, ahead=2)):
            return False
    elif not (word.is_a("heading", "test") or reader.view.seat in named_ids(word, "seat")):
        return False
    reader.take_word()
    return reader.take(":") or reader.sees("break", ",")


def read_vague_count(reader: Reader) -> bool:
    """A share, as in "half the bombers", which must not be read as all of them."""
    start = reader.cursor.position
    if not (reader.sees("part", "pair") and starts_weapon(reader, ahead=1)):
        return False
    reader.take_word()
    reader.refuse("gothic.post.vague_count", start)
    return True


def read_stray_word(reader: Reader) -> bool:
    """A condition or a cancelling that would change the orders round it if it were dropped."""
    start = reader.cursor.position
    is_lone = not reader.lately_said() and reader.sees("break", ",", ahead=1)
    if is_lone and reader.sees("hold") and reader.sees("wait"):
        # "We hold" keeps the ship where it is, and "hold" beside a shot may keep the guns silent.
        reader.take_word()
        reader.note("move", Step("stay"), start)
        return True
    if reader.sees("go") and reader.sees(*SPECIALS, "ram", ahead=1):
        return reader.take("go")
    code = reader.take_choice(_UNSAFE)
    if code:
        reader.refuse(code, start)
    return code is not None


def read_stray_name(reader: Reader) -> bool:
    start = reader.cursor.position
    opens_sentence = reader.starts_sentence
    if take_mention(reader, reader.view.ships) is None:
        return False
    is_ordered = opens_sentence and reader.rest_of_clause()
    reader.refuse("gothic.post.not_yours" if is_ordered else "gothic.post.stray_ship", start)
    return True
