"""Words that no order took. They are asked about beside an order, and passed over in banter."""

from rules.gothic.parser.mentions import take_mention
from rules.gothic.parser.reader import NAMED, Reader, Subject
from rules.gothic.parser.weapons import starts_weapon
from rules.notation.post import is_order_word

_UNSAFE = {
    **dict.fromkeys(("when", "failing_that", "fails"), "notation.stray_condition"),
    **dict.fromkeys(("cancel", "hold", "hold_fire"), "notation.stray_negation"),
}


def read_aside(reader: Reader) -> bool:
    """Words that put the orders beside them in another turn, or take them back."""
    start = reader.cursor.position
    if not reader.take("other_turn", "second_thought"):
        return False
    if not reader.said and reader.sees(":", "break"):
        return True
    follows_order = len(reader.said) > reader.sentence_start
    if not (follows_order or any(map(is_order_word, reader.rest_of_clause()))):
        return False
    reader.refuse("gothic.post.this_turn_only", start)
    return True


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
    code = reader.take_choice(_UNSAFE)
    is_beside_order = len(reader.said) > reader.sentence_start or reader.sentence_has_subject
    if code is None or not (is_beside_order or any(map(is_order_word, reader.rest_of_clause()))):
        return False
    reader.refuse(code, start)
    return True


def read_stray_name(reader: Reader) -> bool:
    start = reader.cursor.position
    opens_sentence = reader.starts_sentence
    word = reader.word()
    if word.is_unknown:
        if not (opens_sentence and _is_unknown_subject(reader)):
            return False
        reader.problems.append(reader.cursor.unknown(reader.take_word()))
        _address_nobody(reader, start)
        return True
    if not word.names or take_mention(reader, reader.view.ships) is None:
        return False
    has_order_after = any(
        is_order_word(each) or each.number is not None for each in reader.rest_of_clause()
    )
    if opens_sentence and has_order_after:
        reader.refuse("gothic.post.not_yours", start)
        _address_nobody(reader, start)
    elif has_order_after or len(reader.said) > reader.sentence_start or reader.sentence_has_subject:
        reader.refuse("gothic.post.stray_ship", start)
    else:
        return False
    return True


def _is_unknown_subject(reader: Reader) -> bool:
    """Whether an unknown word stands where a ship's name would, before orders."""
    if reader.subject is None or len(reader.own) < 2:
        return False
    clause = reader.rest_of_clause()
    known = [word for word in clause if not word.is_unknown]
    if not known or len(clause) - len(known) > 2 or any(word.names for word in known[:2]):
        return False
    has_order = any(is_order_word(word) or word.number is not None for word in known)
    is_labelled = known[0].key == ":"
    return has_order and (is_labelled or (clause[0].text[0].isupper() and clause[1] is known[0]))


def _address_nobody(reader: Reader, start: int) -> None:
    """Keep the orders that follow from going to the ship before."""
    reader.subject = Subject((), NAMED, reader.cursor.span_from(start))
    reader.sentence_has_subject = True
