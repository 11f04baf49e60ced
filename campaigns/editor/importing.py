"""A game file as a galaxy in the editor. It may be unfinished, so long as rows can hold it all."""

from django.db import transaction
from msgspec.structs import replace

from campaigns.mirroring import rewrite_rows
from campaigns.models import Campaign
from gm_portal.accounts.models import User
from gm_portal.turns.storing import as_json
from rules.entries import Entry
from rules.fields import read_fields
from rules.galaxy.setup import read_battles, read_places, read_treaties
from rules.galaxy.setup_forces import read_faction, read_forces
from rules.galaxy.state import MAX_LIMIT, Faction, Force, State
from rules.galaxy.switches import SWITCHES, as_house_rules, house_rules
from rules.gamefile import GameFile
from rules.problems import Problem, Refused, fault
from rules.scenario import Scenario, read_seats

_MENDABLE = ("galaxy.fault.not_for_fleet", "galaxy.fault.not_for_army")


def import_galaxy(owner: User, file: GameFile) -> Campaign:
    """Make a galaxy of the file's set-up, or raise ``Refused``. The file's turns are left out."""
    with file.giving_lines():
        if file.ruleset != "galaxy":
            wrong = fault(
                "entry.not_a_choice", place="ruleset", value=file.ruleset, options="galaxy"
            )
            raise Refused([wrong])
        state = read_draft(file.scenario)
    values = house_rules(state.rules)
    changed = {each.key: values[each.key] for each in SWITCHES if values[each.key] != each.value}
    battles = {
        ruleset: {key: given for key, given in written.items() if given}
        for ruleset, written in read_battles(file.scenario.entry()["setup"]["battles"]).items()
    }
    with transaction.atomic():
        campaign = Campaign.objects.create(
            owner=owner,
            title=file.title,
            language=file.language,
            rules_json=as_json(changed),
            battles_json=as_json(battles),
            seed=file.seed or "",
            dice_json=as_json(file.dice),
        )
        rewrite_rows(campaign, state)
    return campaign


def read_draft(scenario: Scenario) -> State:
    """The set-up's parts, which need not be playable: a force may be empty, or have no place.

    It is ``Refused`` only for faults that would lose something, such as an unknown key or name.
    """
    root = scenario.entry()
    setup = root["setup"]
    seats = read_seats(setup, least=0)
    sectors, planets, places = read_places(setup, [seat.name for seat, _ in seats])
    factions = tuple(read_faction(*seat) for seat in seats)
    forces = [
        force
        for faction, (_, entry) in zip(factions, seats, strict=True)
        for force in read_forces(_unlimited(faction), entry, places)
    ]
    state = State(
        rules=as_house_rules(read_fields(SWITCHES, root["rules"])),
        sectors=sectors,
        planets=planets,
        factions=factions,
        forces=tuple(force for force, _ in forces),
        treaties=read_treaties(setup["treaties"], [seat for seat, _ in seats], places.factions),
    )
    read_battles(setup["battles"])
    _check_carriers(forces)
    gaps = _gaps(setup, forces)
    root.problems[:] = [each for each in root.problems if not _is_mendable(each, gaps)]
    root.finish()
    return state


def _unlimited(faction: Faction) -> Faction:
    """The rules' reader drops the units that are over their type's limit."""
    return faction.with_types(replace(each, limit=MAX_LIMIT) for each in faction.types)


def _gaps(setup: Entry, forces: list[tuple[Force, Entry]]) -> set[str]:
    """The places at which the only fault is that nothing has been put there yet."""
    entries = [setup["sectors"]]
    for force, entry in forces:
        entries.append(entry["units"])
        if force.id.kind == "fleet":
            entries.append(entry["sector"])
    homeless = (
        entry.place
        for force, entry in forces
        if force.id.kind == "army" and not (entry["planet"].given or entry["fleet"].given)
    )
    return {*homeless, *(entry.place for entry in entries if entry.value in (None, {}))}


def _is_mendable(problem: Problem, gaps: set[str]) -> bool:
    code = problem.message.code
    is_gap = code in ("entry.too_few", "entry.missing", "galaxy.setup.planet_or_fleet")
    return code in _MENDABLE or (is_gap and problem.place in gaps)


def _check_carriers(forces: list[tuple[Force, Entry]]) -> None:
    known = {force.id for force, _ in forces}
    for force, entry in forces:
        if force.carrier and force.carrier not in known:
            fleet = force.carrier
            entry["fleet"].refuse("galaxy.no_such.fleet", faction=fleet.seat, number=fleet.number)
