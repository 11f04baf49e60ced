"""Two games of one round that the portal has never heard of, as a campaign's battles.

Every beast has 10 hits, and bites the first enemy with its teeth. The side with more hits wins.
`brawl` is fought on the ground, with figures. `joust` is fought in space, with classes.
"""

from dataclasses import replace as changed
from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.battle_rules import BattleRules, Classes
from rules.entries import Entry
from rules.figures import Figure
from rules.figures.editing import corrected, switches_of
from rules.figures.files import read_figures
from rules.phrases import message
from rules.ruleset import Ask, Over, Reading, Result, Ruleset, Survivor, Wave
from rules.scenario import read_seats

HITS = 10
CLASSES = {"pup": 1, "hound": 6}


class Jaws(Struct, frozen=True):
    teeth: Annotated[int, Figure(high=9)] = 1


class HouseRules(Struct, frozen=True):
    fury: Annotated[int, Figure(high=5)] = 0


class Beast(Struct, frozen=True):
    name: str
    aliases: tuple[str, ...]
    seat: str
    team: str
    teeth: int
    start: int
    hits: int


class State(Struct, frozen=True):
    rules: HouseRules
    beasts: tuple[Beast, ...]
    is_over: bool = False


class Orders(Struct, frozen=True):
    pass


def setup(scenario, dice):
    root = scenario.entry()
    beasts = []
    for seat, entry in read_seats(root["setup"]):
        for each in entry["beasts"].items(least=1, limit=4):
            usual = Jaws(CLASSES[each["class"].choice(CLASSES, "pup")])
            teeth = read_figures(Jaws, each, usual).teeth
            hits = max(1, round(HITS * each["condition"].number(1, high=1)))
            names = each["name"].text(), each["aliases"].texts()
            beasts.append(Beast(*names, seat.name, seat.team, teeth, hits, hits))
    state = State(read_figures(HouseRules, root["rules"]), tuple(beasts))
    root.finish()
    return Result(state, ())


def awaiting(state):
    seats = tuple(dict.fromkeys(each.seat for each in state.beasts))
    ask = Ask(title=message("brawl.round"), waves=(Wave(seats, is_open=False),))
    return outcome(state) if state.is_over else ask


def resolve(state, inputs, dice):
    beasts = list(state.beasts)
    for biter in state.beasts:
        at = next(at for at, each in enumerate(beasts) if each.team != biter.team)
        beasts[at] = replace(beasts[at], hits=beasts[at].hits - biter.teeth - state.rules.fury)
    return Result(State(state.rules, tuple(beasts), is_over=True), ())


def outcome(state):
    living = [each for each in state.beasts if each.hits > 0]
    teams = sorted({each.team for each in living})
    best = max(teams, key=lambda team: sum(b.hits for b in living if b.team == team), default=None)
    return Over(
        winners=tuple(dict.fromkeys(each.seat for each in living if each.team == best)),
        survivors=tuple(
            Survivor(id=b.name, name=b.name, seat=b.seat, start=b.start, left=b.hits, full=HITS)
            for b in living
        ),
    )


def amend(state, edit, dice):
    return Result(replace(state, rules=corrected(state.rules, Entry(edit.values))), ())


BRAWL = Ruleset(
    key="brawl",
    version="1",
    state_type=State,
    orders_type=Orders,
    setup=setup,
    awaiting=awaiting,
    resolve=resolve,
    view=lambda state, viewer, declared: state,
    parse=lambda view, text: Reading(orders=Orders()),
    outcome=outcome,
    dice_purposes=("bite",),
    switches=switches_of("brawl", HouseRules),
    house_rules=lambda view: asdict(view.rules),
    amend=amend,
    battle_rules=BattleRules(
        theatres=("ground",), pieces_key="beasts", figures=Jaws, most_pieces=4
    ),
)
JOUST = changed(
    BRAWL,
    key="joust",
    battle_rules=BattleRules(
        theatres=("space",),
        pieces_key="beasts",
        classes=Classes(built_in=tuple(CLASSES), usual="pup", is_required=True),
        most_pieces=4,
        house_rules={"fury": 1},
        is_default=True,
    ),
)
