"""Which fleets and armies a deed speaks of, whether it names them or leaves them unsaid."""

from collections.abc import Callable

from rules.galaxy.parser.deeds import Deed, Mention, goals_among
from rules.galaxy.parser.draft import Draft, Unclear
from rules.galaxy.state import ForceId, ForceKind
from rules.galaxy.terms import named

_ARMY_VERBS = ("embark", "land", "step_on", "board", "aboard")
_LOOK_AHEAD = 100
_MANY = frozenset({"all", "both", "plural"})


class Parties:
    """One deed's own fleet, own army, foreign force and goal; each may be missing."""

    def __init__(self, draft: Draft, deed: Deed, verb: str) -> None:
        self._draft = draft
        self._deed = deed
        self._verb = verb
        goals = deed.places and goals_among(deed.places)
        self.goal = goals[0] if goals else None
        self.is_same_sentence = draft.is_same_sentence(deed)
        self.foreign = next((force for force in reversed(deed.forces) if force.owner), None)
        self.fleet: Mention | None = None
        self.army: Mention | None = None
        self.leader: Mention | None = None
        """The second fleet in "fleet 2 follows fleet 1"."""
        ours = [force for force in deed.forces if not force.owner]
        for force in ours:
            force.kind = force.kind or self._kind_of(force, ours)
            if force.kind == "fleet" and self.fleet and (verb == "follow" or "with" in force.marks):
                self.leader = force
            elif force.kind == "fleet":
                self.fleet = force
            else:
                self.army = force
        if len(ours) > bool(self.fleet) + bool(self.army) + bool(self.leader) and verb != "hold":
            raise Unclear("galaxy.post.unclear")
        if verb == "board" and self.foreign is None:
            self.foreign, self.fleet = self.fleet, None

    def _kind_of(self, bare: Mention, forces: list[Mention]) -> ForceKind:
        """What a number with no noun stands for: "двойку на Армагеддон" could be either."""
        draft, goal = self._draft, self.goal
        kinds = {force.kind for force in forces}
        if "army" in kinds or "fleet" in kinds:
            return "fleet" if "army" in kinds else "army"
        if self._verb in _ARMY_VERBS or any(m.word == "aboard" for m in self._deed.mentions):
            return "army"
        if self._deed.vias or self._verb in ("carry", "follow"):
            return "fleet"
        fitting: list[ForceKind] = []
        prefixes = {each[0] for each in goal.ids + goal.near} if goal else {"s", "p"}
        if "s" in prefixes and ("fleet", bare.numbers[0]) in draft.own:
            fitting.append("fleet")
        if "p" in prefixes and ("army", bare.numbers[0]) in draft.own:
            fitting.append("army")
        if goal and goal.is_planet and "army" in fitting:
            return "army"
        if len(fitting) == 1:
            return fitting[0]
        if draft.subject and (self.is_same_sentence or self._verb):
            return draft.subject
        raise Unclear("galaxy.post.fleet_or_army", number=bare.numbers[0])

    def is_ally(self, seat: str) -> bool:
        pair = {seat, self._draft.seat}
        return any(t.kind == "alliance" and set(t.seats) == pair for t in self._draft.view.treaties)

    def foreign_forces(self) -> list[ForceId]:
        draft = self._draft
        wanted = self.foreign or Mention("force", [])
        factions = [each.ids[0][2:] for each in self._deed.factions]
        is_named = wanted.owner not in (None, "?ally", "?enemy")
        owner = wanted.owner if is_named else next(iter(factions), None)
        kind = wanted.kind or "fleet"
        if owner and wanted.numbers:
            return [ForceId(owner, kind, number) for number in wanted.numbers]
        others = {each.name for each in draft.view.factions} - {draft.seat}
        side = {seat for seat in others if self.is_ally(seat) == (wanted.owner == "?ally")}
        seats = others & {owner} if owner else side
        fitting = [f for f in draft.view.forces if f.id.kind == kind and f.id.seat in seats]
        fitting = [f for f in fitting if f.id.number in wanted.numbers or not wanted.numbers]
        armies = self.army.numbers if self.army else draft.armies
        here = {draft.fleet_sector(draft.carriers[n]) for n in armies if n in draft.carriers}
        return [force.id for force in [f for f in fitting if f.sector in here] or fitting]

    def the_foreign_force(self) -> ForceId:
        fitting = self.foreign_forces()
        if len(fitting) > 1:
            raise Unclear("galaxy.post.which_name", names=tuple(map(named, fitting[:12])))
        if not fitting:
            raise Unclear("galaxy.post.which_fleet")
        return fitting[0]

    def fleets(self) -> list[int]:
        draft, mention = self._draft, self.fleet
        every = draft.numbers("fleet")
        if mention and mention.numbers:
            is_sure = "plural" not in mention.marks or self._verb != "embark"
            if is_sure and ("both" not in mention.marks or len(every) == 2):
                gone = draft.merged if mention.marks & _MANY else ()
                return [number for number in mention.numbers if ("fleet", number) not in gone]
        elif mention and "new" in mention.marks:
            if len(formed := [n for kind, n in draft.formed if kind == "fleet"]) == 1:
                return formed
        elif draft.fleets or len(every) == 1:
            return draft.fleets or every
        raise Unclear("galaxy.post.which_fleet")

    def fleets_at_hand(self, armies: list[int]) -> list[int]:
        draft = self._draft
        if draft.fleets and (self.is_same_sentence or not armies or not draft.subject):
            return draft.fleets
        sectors = {draft.own["army", n].sector for n in armies if ("army", n) in draft.own}
        there = [n for n in draft.numbers("fleet") if draft.own["fleet", n].sector in sectors]
        end = self._deed.span[1]
        for force in draft.forces_within(end, end + _LOOK_AHEAD)[:1]:
            # "Load army 1 and fly fleet 1 to Medusa".
            is_near = draft.are_in_one_sentence(force.tokens[0].span, (end, end))
            if force.kind == "fleet" and is_near:
                return [n for n in there if n in force.numbers] or there
        return there

    def waiting(self, fleets: list[int]) -> list[int]:
        """The armies on the ground in those fleets' sectors."""
        own_forces = self._draft.own
        sectors = {own_forces["fleet", n].sector for n in fleets if ("fleet", n) in own_forces}
        return [n for (_, n), army in own_forces.items() if army.planet and army.sector in sectors]

    def passengers(self) -> list[int]:
        draft = self._draft
        aboard = {army: fleet for army, fleet in draft.carriers.items() if army not in draft.landed}
        if draft.fleets and (self.fleet or self.is_same_sentence):
            fleets = {ForceId(draft.seat, "fleet", number) for number in draft.fleets}
            return [army for army, fleet in aboard.items() if fleet in fleets]
        sectors = draft.sectors_meant(self.goal) if self.goal else None
        return [a for a, f in aboard.items() if sectors is None or draft.fleet_sector(f) in sectors]

    def armies(self, find_at_hand: Callable[[], list[int]]) -> list[int]:
        """The armies named, or else those that the words can mean of the ones at hand."""
        draft, mention = self._draft, self.army
        if mention and mention.numbers and not mention.marks & _MANY:
            return mention.numbers
        at_hand = find_at_hand()
        marks = mention.marks if mention else {m for w in self._deed.unread for m in w.meanings}
        if marks & _MANY:
            armies = [n for n in at_hand if not mention or n in (mention.numbers or at_hand)]
            if armies and ("both" not in marks or len(armies) == 2):
                return armies
        elif "new" not in marks:
            fresh = [army for army in draft.armies if army not in draft.landed]
            if fresh or len(at_hand) == 1:
                return fresh or at_hand
        raise Unclear("galaxy.post.which_army")
