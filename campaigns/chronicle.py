"""A campaign's public story, a turn at a time: planets, treaties and battles."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.core.paginator import Paginator

from gm_portal.turns.models import Game, Resolution, Turn
from rules.events import PUBLIC, Event, seen_by
from rules.galaxy.view import View

_TURNS_A_PAGE = 20
_TOLD = (
    "galaxy.planet.",
    "galaxy.treaty.",
    "galaxy.battle.won",
    "galaxy.battle.drawn",
    "galaxy.summary.neutral",
)


@dataclass
class Chapter:
    """One turn of the campaign, with both its days. Turn 0 is the start."""

    turn: int
    view: View
    days: list[Turn] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    battles: list[Game] = field(default_factory=list)

    @property
    def owners(self) -> dict[str, str | None]:
        """Who holds each planet after its last published day."""
        return {planet.name: planet.owner for planet in self.view.planets}


@dataclass(frozen=True)
class Reign:
    """A run of turns in which a planet had one owner, or none."""

    owner: str | None
    colour: int | None
    turns: int


class Chronicle:
    """One page of chapters, oldest first. Page 1 has the latest. Withdrawn turns are left out."""

    def __init__(self, game: Game, page: str | None = None) -> None:
        days: defaultdict[int, list[int]] = defaultdict(list)
        for day in game.turns.filter(status=Turn.Status.PUBLISHED).only("title_json", "game"):
            days[_turn_of(day)].append(day.pk)
        self.page = Paginator(sorted(days, reverse=True), _TURNS_A_PAGE).get_page(page)
        self.chapters = _chapters(game, [day for turn in self.page for day in days[turn]])
        self.view = self.chapters[-1].view
        self.colours = {faction.name: faction.colour for faction in self.view.factions}

    def reigns(self) -> list[tuple[str, list[Reign]]]:
        """Each planet that anybody held on this page, with its owners in turn."""
        owners = [chapter.owners for chapter in self.chapters]
        held = {planet: None for each in owners for planet in each}
        rows = ((planet, [each.get(planet) for each in owners]) for planet in held)
        return [
            (
                planet,
                [
                    Reign(owner, self.colours.get(owner or ""), len(list(run)))
                    for owner, run in groupby(row)
                ],
            )
            for planet, row in rows
            if any(row)
        ]

    def standings(self) -> list[tuple[str, int, int]]:
        """Each faction with its colour and its planets at the end of the page, the most first."""
        held = Counter(self.chapters[-1].owners.values())
        factions = ((name, colour, held[name]) for name, colour in self.colours.items())
        return sorted(factions, key=lambda faction: -faction[2])


def _turn_of(day: Turn) -> int:
    turn = day.title.values.get("turn")
    return turn if isinstance(turn, int) else 0


def _chapters(game: Game, days: list[int]) -> list[Chapter]:
    published = Resolution.objects.filter(turn__in=days, status=Resolution.Status.PUBLISHED)
    results = published.select_related("turn").defer("frozen_json", "record_json")
    battles = game.battles.filter(opened_by__turn__in=days).exclude(status=Game.Status.VOID)
    fought = list(battles.defer("scenario_json").prefetch_related("seats").order_by("created_at"))
    chapters: dict[int, Chapter] = {}
    for result in results.order_by("turn__number"):
        result.turn.game = game
        view, turn = game.ruleset.view(result.state, PUBLIC, {}), _turn_of(result.turn)
        chapter = chapters.setdefault(turn, Chapter(turn, view))
        chapter.view = view
        chapter.days.append(result.turn)
        chapter.events += filter(_is_told, _what_stands(result))
        chapter.battles += (battle for battle in fought if battle.opened_by_id == result.pk)
    return list(chapters.values())


def _what_stands(result: Resolution) -> Sequence[Event]:
    """The summary, since steps may be corrected away. Version 1's lacks a treaty's end."""
    events = seen_by(PUBLIC, result.events)
    return events if result.rules_version == "1" else [e for e in events if e.level == "summary"]


def _is_told(happening: Event) -> bool:
    # Rule C21 is the fall of a faction, and the end of the campaign.
    is_landmark = happening.rule == "C21" or happening.code == "galaxy.opening"
    return is_landmark or happening.code.startswith(_TOLD)
