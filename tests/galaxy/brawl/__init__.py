from tests.games.installing import installing

# The Guard has one more hound than a brawl holds.
SETUP = """
sectors:
  Home: {lanes: [Front], planets: {Terra: {owner: Guard}}}
  Front: {lanes: [Lair], planets: {Rock: {owner: Orks}}}
  Lair: {}
seats:
  Guard:
    types:
      Hound: {kind: ground, durability: 40, limit: 3}
      Barge: {kind: ship, durability: 50, limit: 1}
    fleets: {1: {sector: Front, units: {Barge: 1}}}
    armies: {1: {fleet: 1, units: {Hound: [40, 20, 7]}}}
  Orks:
    types:
      Squig: {kind: ground, durability: 20, limit: 1}
      Rok: {kind: ship, durability: 30, limit: 1}
    fleets: {1: {sector: Lair, units: {Rok: 1}}}
    armies: {1: {planet: Rock, units: {Squig: 1}}}
"""
LANDING = {"Guard": "army 1 lands on Rock"}


def with_added_games():
    module = f"{__name__}.ruleset"
    return installing(brawls={"brawl": f"{module}:BRAWL", "joust": f"{module}:JOUST"})


def typed(**keys):
    """The set-up, with more keys for the named types."""
    setup = SETUP
    for name, written in keys.items():
        setup = setup.replace(f"{name}: {{kind", f"{name}: {{{written}, kind")
    return setup
