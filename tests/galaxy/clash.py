"""A small war in which the GM corrects pieces, in the campaign and in its battles."""

from rules.adjudication import OfflineGame
from rules.amendments import make_edit
from rules.dice import throwaway_dice
from rules.events import GM
from rules.fields import Edit
from rules.galaxy.ruleset import RULESET
from rules.play import TurnInputs, play_turn
from rules.ruleset import Over
from tests.galaxy.cast import post, start

SETUP = """
sectors:
  Home: {lanes: [Front], planets: {Terra: {owner: Navy, buildings: [yard, mine]}}}
  Front: {lanes: [Lair], planets: {Rock: {buildings: [fort]}}}
  Lair: {}
seats:
  Navy:
    types:
      Cruiser: {kind: ship, durability: 60, limit: 3, gothic: Lunar}
      Cobra: {kind: ship, durability: 20, limit: 4, gothic: Cobra, building: yard}
      Foot: {kind: ground, durability: 30, limit: 9}
    fleets:
      1: {sector: Home, units: {Cruiser: [60, 30], Cobra: 1}}
    armies:
      1: {planet: Terra, units: {Foot: [30, 10, 30, 30, 30, 30, 30]}}
  Pirates:
    types:
      Raider: {kind: ship, durability: 40, limit: 2, gothic: Murder}
      Thug: {kind: ground, durability: 20, limit: 2}
    fleets:
      1: {sector: Front, units: {Raider: 2}}
    armies:
      1: {fleet: 1, units: {Thug: 1}}
"""
HITS = {"army": "durability", "gothic": "hits", "hexfleet": "hull"}
BATTLE_RULES = tuple(HITS)


class Clash:
    """The campaign's tactical day, and the fleet battle that it waits for."""

    def __init__(self, rules, campaign=None):
        self.rules = rules
        attack = {"Navy": "fleet 1 to Front"}
        self.campaign = campaign or post(start(SETUP, fleet_battles=rules), attack).state
        [self.battle] = RULESET.awaiting(self.campaign).battles
        game = OfflineGame(rules, self.battle.scenario, "seed")
        self.ruleset, self.state = game.ruleset, game.state

    def edit(self, action, piece="", /, **values):
        pieces = self.ruleset.pieces(self.ruleset.view(self.state, GM, {}))
        id_ = next(each.id for each in pieces if each.name == piece) if piece else ""
        kind = "unit" if self.rules == "army" else "ship"
        edit = Edit(action=action, kind=kind, id=id_, values=values)
        self.state = make_edit(self.ruleset, self.state, edit, throwaway_dice(0)).state

    def counted(self):
        """The day's result if the battle stopped now, with nobody driven off."""
        over = Over(survivors=self.ruleset.outcome(self.state).survivors)
        inputs = TurnInputs(outcomes={self.battle.id: over})
        return play_turn(RULESET, self.campaign, inputs, throwaway_dice(0))


def units(state, seat, kind="fleet"):
    forces = (each for each in state.forces if (each.id.seat, each.id.kind) == (seat, kind))
    return [unit for force in forces for unit in force.units]


def roster(state, seat, kind="fleet"):
    return [(unit.type, unit.durability) for unit in units(state, seat, kind)]
