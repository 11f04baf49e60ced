"""Making a GM's edit, and keeping the battle playable after it."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.dice import Dice
from rules.fields import HOUSE_RULES, Edit
from rules.gothic.geometry import compass, fixed
from rules.gothic.initiative import first_stage
from rules.gothic.setup import MAX_SHIPS, all_classes
from rules.gothic.state import Celestial, Salvo, Ship, State, Wave
from rules.gothic.switches import as_house_rules
from rules.gothic.turn import next_turn
from rules.gothic.victory import announcement, has_ended, outcome, teams_in_play
from rules.phrases import Message, Value
from rules.problems import Problem, Refused
from rules.ruleset import Result

_Piece = TypeVar("_Piece", Ship, Salvo, Wave, Celestial)
_HOLDERS = {"ship": "ships", "salvo": "salvoes", "wave": "waves", "object": "objects"}


def amend(state: State, edit: Edit, dice: Dice) -> Result[State]:
    if edit.kind == HOUSE_RULES:
        edited = replace(state, rules=as_house_rules(edit.values))
    else:
        edited = _tidied(_edited(state, edit))
    if state.is_over:
        if has_ended(edited, edited.turn):
            has_news = outcome(edited).winners != outcome(state).winners
            return Result(edited, (announcement(edited),) if has_news else ())
        if edit.when == "after" or state.stage == "combat":
            return next_turn(edited, dice)
        # An earlier edit ended the battle as this turn opened, so its initiative is still there.
        stage = first_stage(edited.rules)
        return Result(replace(edited, turn=edited.turn + 1, stage=stage, is_over=False), ())
    if state.stage == "combat":
        # The turn is half played, and G33 is checked at its end, if anyone is left to post.
        return Result(edited, ()) if teams_in_play(edited) else next_turn(edited, dice)
    edited = replace(edited, stage=first_stage(edited.rules))
    if has_ended(edited, edited.turn - 1):
        ended = replace(edited, turn=edited.turn - 1, is_over=True)
        return Result(ended, (announcement(ended),))
    return Result(edited, ())


def _edited(state: State, edit: Edit) -> State:
    holder = _HOLDERS[edit.kind]
    values = _as_stored(edit.values)
    pieces = list(getattr(state, holder))
    if edit.action == "add":
        counter = "next_piece" if edit.kind in ("ship", "object") else "next_ordnance"
        new_id = getattr(state, counter)
        pieces.append(_checked(state, _new_piece(state, edit.kind, new_id, values)))
        state = replace(state, **{counter: new_id + 1})
    else:
        index = [str(piece.id) for piece in pieces].index(edit.id)
        if edit.action == "remove":
            del pieces[index]
        elif edit.kind == "ship":
            pieces[index] = _checked(state, _changed_ship(state, pieces[index], values))
        else:
            pieces[index] = _checked(state, replace(pieces[index], **values))
    return replace(state, **{holder: tuple(pieces)})


def _as_stored(values: Mapping[str, Any]) -> dict[str, Any]:
    stored = dict(values)
    for key in stored.keys() & {"x", "y", "radius", "speed"}:
        stored[key] = fixed(stored[key])
    if "heading" in stored:
        stored["heading"] = compass(stored["heading"])
    if "leadership" in stored:
        stored["crew"] = stored.pop("leadership")
    return stored


def _new_piece(state: State, kind: str, new_id: int, values: dict[str, Any]) -> Any:
    if kind == "salvo":
        return Salvo(id=new_id, launcher=0, **values)
    if kind == "wave":
        return Wave(id=new_id, launcher=0, **values)
    if kind == "object":
        return Celestial(id=new_id, **values)
    if len(state.ships) >= MAX_SHIPS:
        raise _refusal("entry.too_many", "", count=len(state.ships) + 1, limit=MAX_SHIPS)
    profile = all_classes(state.classes)[values.pop("class")]
    return Ship(id=new_id, profile=profile, hits=profile.hits, hits_at_start=profile.hits, **values)


def _changed_ship(state: State, old: Ship, values: dict[str, Any]) -> Ship:
    ship = replace(old, **values)
    if len(set(ship.criticals)) == len(ship.criticals):
        # A form ticks each critical once, so one that is still ticked keeps its stack.
        kept = [each for each in old.criticals if each in ship.criticals]
        added = [each for each in ship.criticals if each not in kept]
        ship = replace(ship, criticals=(*kept, *added))
    is_wreck = ship.status in ("hulk", "destroyed")
    if is_wreck and ship.status != old.status:
        ship = replace(ship, hits=0)
    elif is_wreck and ship.hits:
        ship = replace(ship, status="active", is_new_hulk=False)
    elif not is_wreck and not ship.hits:
        if ship.status != old.status:
            raise _refusal("gothic.edit.needs_hits", "hits")
        ship = replace(ship, status="destroyed" if ship.profile.type == "escort" else "hulk")
    acts_now = state.stage != "combat" or ship.crippled
    return replace(ship, crippled=ship.is_half_dead and acts_now)


def _checked(state: State, piece: _Piece) -> _Piece:
    if isinstance(piece, Ship):
        others = {ship.name.casefold() for ship in state.ships if ship.id != piece.id}
        if not piece.name:
            raise _refusal("entry.missing", "name")
        if piece.name.casefold() in others:
            raise _refusal("entry.name_taken", "name", name=piece.name)
        if not piece.is_active:
            return piece
    if isinstance(piece, Wave) and not piece.squadrons:
        raise _refusal("gothic.edit.empty_wave", "fighters")
    if not state.sheet.holds(piece.at):
        sheet = state.sheet
        raise _refusal("gothic.edit.off_sheet", "x", width=sheet.width, height=sheet.height)
    return piece


def _tidied(state: State) -> State:
    """Drop the orders and guards of ships that are no longer in play."""
    active = {ship.id for ship in state.ships if ship.is_active}
    return replace(
        state,
        standing=tuple(each for each in state.standing if each.ship in active),
        waves=tuple(
            wave if wave.guarding in active else replace(wave, guarding=None)
            for wave in state.waves
        ),
    )


def _refusal(code: str, place: str, /, **values: Value) -> Refused:
    return Refused([Problem(message=Message(code, values), blocking=True, place=place)])
