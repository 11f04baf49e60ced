"""The kinds of correction that a GM can make, and what each adds to a turn's inputs."""

from typing import Any

import msgspec
from msgspec import Struct

from gm_portal.turns.models import Correction, Turn
from rules.dice import FixedDie
from rules.events import EVERYONE, Audience, Event, event
from rules.fields import Edit
from rules.phrases import Message, Value, message
from rules.play import FreeRoll
from rules.ruleset import AnyRuleset


class FixOrders(Struct, frozen=True, tag="orders"):
    seat: str
    orders: Any
    reason: str


class FixDie(Struct, frozen=True, tag="die"):
    die: FixedDie
    audience: Audience
    reason: str
    about: tuple[Message | str, ...] = ()
    """The seat, piece and weapon that threw it."""


class EditPiece(Struct, frozen=True, tag="edit"):
    edit: Edit


class RollFreely(Struct, frozen=True, tag="free_roll"):
    roll: FreeRoll


class TellStory(Struct, frozen=True, tag="story"):
    text: str


Change = FixOrders | FixDie | EditPiece | RollFreely | TellStory


def change_of(correction: Correction) -> Change:
    change: Change = msgspec.json.decode(correction.change_json, type=Change)
    return change


def edits_in(turn: Turn) -> list[Edit]:
    """The edits that stand, in the order in which they were made."""
    made = map(change_of, turn.corrections.filter(is_withdrawn=False))
    return [change.edit for change in made if isinstance(change, EditPiece)]


def note(code: str, /, *, by: str | None = None, **values: Value) -> Event:
    """A line of the public report about how the turn was run."""
    return Event(f"play.note.{code}", dict(values), EVERYONE, "correction", seat=by)


def notes_on(ruleset: AnyRuleset, change: Change) -> list[Event]:
    """What the report says of a change. The rules themselves report edits and free rolls."""
    match change:
        case FixOrders(seat, _, reason):
            return [note("orders_fixed", by=seat, seat=seat, reason=reason)]
        case FixDie(die, audience, reason, about):
            details = event(
                "play.note.die_given",
                audience,
                level="correction",
                die=(_purpose_of(ruleset, die), *about),
                name=die.name,
                number=die.index + 1,
                face=die.face,
                reason=reason,
            )
            if audience == EVERYONE:
                return [details]
            return [note("hidden_die_fixed", reason=reason), details]
        case TellStory(text):
            return [event("play.note.story", EVERYONE, level="story", text=text)]
    return []


def _purpose_of(ruleset: AnyRuleset, die: FixedDie) -> Message:
    purpose = die.name.partition("/")[0]
    is_free = purpose not in ruleset.dice_purposes
    return message("play.free_die" if is_free else f"{ruleset.key}.dice.{purpose}")
