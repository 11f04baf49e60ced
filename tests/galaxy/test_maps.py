"""Setting up, generating, laying out and drawing a galaxy."""

import math
from itertools import combinations
from random import Random

import pytest

from rules.events import GM
from rules.galaxy.drawing.chart import Chart
from rules.galaxy.drawing.layout import least_gap, positions
from rules.galaxy.generator import generate
from rules.galaxy.ruleset import RULESET
from rules.galaxy.setup_map import cut_off_sectors
from rules.problems import Refused
from rules.scene import WIDTH
from tests.galaxy.cast import start

BROKEN = """
sectors:
  Cadia: {lanes: [Meduza, Cadia], x: 3, planets: {Prime: {owner: Tau}}}
  Medusa: {planets: {prime: {}}, wrap: [Cadia]}
seats:
  Guard:
    types:
      Foot: {kind: ground, durability: 10, limit: 1, damage: lots}
      Ship: {kind: ship, durability: 10, limit: 5, gothic: Lunatic}
      Boat: {kind: ship, durability: 10, limit: 5}
    fleets: {1: {sector: Prime, units: {Foot: 2}}}
    armies: {1: {fleet: 4, units: {Horse: 1}}}
  Orks: {}
battles: {hexfleet: {rules: {turn_limit: soon}}}
"""


def test_a_broken_map_is_refused_with_every_fault():
    with pytest.raises(Refused) as refusal:
        start(BROKEN, fleet_battles="gothic")
    assert sorted(each.place.removeprefix("setup.") for each in refusal.value.problems) == [
        "battles.hexfleet.rules.turn_limit",
        "seats.Guard",
        "seats.Guard.armies.1.fleet",
        "seats.Guard.armies.1.units.Horse",
        "seats.Guard.fleets.1.sector",
        "seats.Guard.fleets.1.units.Foot",
        "seats.Guard.types.Boat.gothic",
        "seats.Guard.types.Foot.damage",
        "seats.Guard.types.Ship.gothic",
        "seats.Orks",
        "sectors.Cadia.lanes.0",
        "sectors.Cadia.lanes.1",
        "sectors.Cadia.planets.Prime.owner",
        "sectors.Cadia.y",
        "sectors.Medusa.planets.prime",
        "sectors.Medusa.wrap",
    ]


@pytest.mark.parametrize(
    "setup", [{}, {"sectors": {"A": {}}, "seats": 5}, {"sectors": [1], "treaties": 2}]
)
def test_a_file_of_the_wrong_shape_is_refused_and_does_not_crash(setup):
    with pytest.raises(Refused):
        start(setup)


def prospects(state, faction):
    """Planets and buildings by distance from a faction's home, along the links that it can use."""
    links = {sector.name: sector.links for sector in state.sectors}
    reached = {planet.sector for planet in state.planets if planet.owner == faction.name}
    rings = []
    for _ in state.sectors:
        rings.append(sorted(sorted(p.buildings) for p in state.planets if p.sector in reached))
        usable = ("lane", *faction.travel)
        reached |= {link.to for name in reached for link in links[name] if link.kind in usable}
    return rings


@pytest.mark.parametrize("factions", range(2, 9))
def test_a_generated_galaxy_looks_the_same_from_every_home(factions):
    state = start(generate(f"seed {factions}", factions, "ru"), fleet_battles="gothic")
    assert len(state.factions) == factions
    assert not cut_off_sectors(state.sectors)
    assert all(
        prospects(state, each) == prospects(state, state.factions[0]) for each in state.factions
    )


def test_the_seed_decides_the_galaxy_and_a_bad_count_is_refused():
    assert generate("a", 4) == generate("a", 4) != generate("b", 4)
    with pytest.raises(Refused, match="from 2 to 8"):
        generate("a", 9)


def web(count, placed=0):
    sectors = {
        f"S{n}": {"lanes": [f"S{m}" for m in (n - 1, n - 7) if m >= 0]} for n in range(count)
    }
    for number in range(placed):
        sectors[f"S{number}"] |= {"x": number // 2, "y": 0}
    sectors["S0"]["planets"] = {"A": {"owner": "One"}, "B": {"owner": "Two"}}
    return start({"sectors": sectors, "seats": {"One": {}, "Two": {}}})


@pytest.mark.parametrize(
    ("count", "placed"), [(1, 0), (2, 0), (15, 0), (15, 5), (50, 0), (130, 130)]
)
def test_sectors_never_overlap_or_leave_the_picture(count, placed):
    chart = Chart(RULESET.view(web(count, placed), GM, {}))
    boxes = [chart.box(name) for name in chart.cards]
    assert all(a >= 0 and c <= WIDTH and b >= 0 and d <= chart.height for a, b, c, d in boxes)
    for one, other in combinations(boxes, 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]


def test_a_given_place_is_kept():
    assert positions(web(6, 3).sectors)["S2"] == (1, 0)


@pytest.mark.parametrize("count", [1, 2, 10, 100])
def test_the_least_gap_is_between_the_nearest_places_that_differ(count):
    rng = Random(count)
    places = [(rng.randrange(200), rng.randrange(200)) for _ in range(count)] * 2
    gaps = (math.dist(*pair) for pair in combinations(set(places), 2))
    assert least_gap(places) == min(gaps, default=None)
