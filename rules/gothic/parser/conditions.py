"""Orders that hang on the leadership test: "if it passes", "if it fails", "otherwise" (G7, G8)."""

from rules.gothic.orders import When
from rules.gothic.parser.moves import SPECIALS
from rules.gothic.parser.reader import Condition, Reader

_OUTCOMES: dict[str, When] = {"passes": "passed", "fails": "failed"}
_OPPOSITE: dict[When, When] = {"passed": "failed", "failed": "passed"}


def read_condition(reader: Reader) -> bool:
    cursor = reader.cursor
    start = cursor.position
    when = _take_outcome(reader)
    if when is None:
        cursor.back_to(start)
        when = _take_otherwise(reader)
    if when is None:
        return False
    reader.last_when = when
    earlier = reader.said[reader.clause_start :]
    if reader.sees("break") and not earlier:
        earlier = reader.said[max(reader.sentence_start, len(reader.said) - 1) :]
    is_after_order = reader.sees("break") or (reader.sees(",") and bool(earlier))
    if is_after_order and earlier and (reader.sees("break") or earlier[-1].topic != "move"):
        for said in earlier:
            said.when = when if said.span == earlier[-1].span or said.topic == "move" else said.when
        return True
    span = cursor.span_from(start)
    covers_sentence = reader.take(":")
    if covers_sentence and reader.sees("\n"):
        reader.take_word()
    if reader.sees("break"):
        reader.refuse("gothic.post.empty_condition", start)
    reader.take_dash()
    reader.condition = Condition(when, covers_sentence, span)
    return True


def _take_outcome(reader: Reader) -> When | None:
    is_announced = reader.take("if", "when")
    is_negated = reader.take("unless")
    outcome: When | None = None
    names_order = False
    while True:
        if not is_negated and reader.take("not"):
            is_negated = True
        elif outcome is None and (found := reader.take_choice(_OUTCOMES)):
            outcome = found
        elif (is_announced or outcome) and not names_order and reader.take(*SPECIALS):
            names_order = True
        elif reader.sees("and") and reader.word().key == "i" and outcome is None:
            reader.take_word()
        elif not reader.take("test"):
            break
    outcome = outcome or ("passed" if names_order else None)
    if outcome is None:
        return None
    # "If I pass the planet" is no test, and neither is "пройду 15".
    is_plain = is_announced or is_negated or outcome == "failed" or reader.sees("-", ":")
    if not is_plain or reader.word().is_unknown:
        return None
    return _OPPOSITE[outcome] if is_negated else outcome


def _take_otherwise(reader: Reader) -> When | None:
    """The other side of the last condition, or the failure of a special order just given."""
    if reader.sees("if") and reader.sees("not", ahead=1) and not reader.word(2).is_unknown:
        reader.take_word()
    elif not reader.sees("else") or reader.word().is_a("fallback"):
        return None
    reader.take_word()
    if reader.last_when != "always":
        return _OPPOSITE[reader.last_when]
    topics = [said.topic for said in reader.lately_said()]
    if "special" in topics and topics[-1] in ("special", "move", "ram"):
        return "failed"
    return None
