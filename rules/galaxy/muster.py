"""Proves before play that each unit type, class and battle house rule can be used in a battle."""

from importlib import import_module

from msgspec.structs import replace

from rules.dice import throwaway_dice
from rules.galaxy.battles import PIECES_KEY, Combatant, pieces, scenario_for
from rules.galaxy.state import BATTLE_RULES, BattleRules, Faction, ForceId, State, Unit, UnitType
from rules.problems import Problem, Refused, fault

_SPARRING = UnitType(name="-", kind="ship", durability=1, limit=1, gothic="Lunar")
_UNIT = Unit("", 1)


def battle_faults(state: State) -> list[Problem]:
    """What the battle games refuse in a trial set-up, placed in the campaign's own file.

    A game is loaded only if the file gives it something to refuse.
    """
    problems: list[Problem] = []
    for ruleset in BATTLE_RULES:
        if any(options.ruleset == ruleset for options in state.battle_options):
            found = _trial(state, ruleset, [_SPARRING])
            problems += (_in_options(problem, ruleset) for problem in found)
            if found:
                continue
        for faction in state.factions:
            problems += _type_faults(state, ruleset, faction)
    return problems


def _type_faults(state: State, ruleset: BattleRules, faction: Faction) -> list[Problem]:
    ships = [each for each in faction.types if each.kind == "ship"]
    problems = []
    if ruleset == "army":
        types = [each for each in faction.types if each.damage or each.bonuses]
    elif ruleset != state.rules.fleet_battles:
        types = []
    elif ruleset == "hexfleet":
        types = [each for each in ships if each.hexfleet]
    else:
        types = [each for each in ships if each.gothic]
        problems = [
            fault(
                "galaxy.setup.no_gothic_class",
                place=_place(faction, each, "gothic"),
                type=each.name,
            )
            for each in ships
            if not each.gothic
        ]
    for problem in _trial(state, ruleset, types) if types else ():
        index, _, key = problem.place.partition(f".{PIECES_KEY[ruleset]}.")[2].partition(".")
        unit_type = types[int(index) if index.isdecimal() else 0]
        key = ruleset if key == "class" else key
        problems.append(replace(problem, place=_place(faction, unit_type, key)))
    return problems


def _place(faction: Faction, unit_type: UnitType, key: str) -> str:
    return f"setup.seats.{faction.name}.types.{unit_type.name}.{key}".removesuffix(".")


def _in_options(problem: Problem, ruleset: BattleRules) -> Problem:
    return replace(problem, place=f"setup.battles.{ruleset}.{problem.place.removeprefix('setup.')}")


def _trial(state: State, ruleset: BattleRules, types: list[UnitType]) -> tuple[Problem, ...]:
    seats = {
        seat: {
            PIECES_KEY[ruleset]: pieces(
                ruleset,
                (
                    Combatant("", f"{seat}{index}", "", ForceId(seat, "fleet", 1), _UNIT, each)
                    for index, each in enumerate(replace(each, aliases=()) for each in listed)
                ),
            )
        }
        for seat, listed in (("A", types), ("B", [_SPARRING]))
    }
    try:
        import_module(f"rules.{ruleset}.setup").setup(
            scenario_for(state, ruleset, seats), throwaway_dice(0)
        )
    except Refused as refusal:
        return refusal.problems
    return ()
