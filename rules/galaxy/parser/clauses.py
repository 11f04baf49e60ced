"""The second pass over a post: its mentions are grouped into clauses of one order each."""

from collections.abc import Iterator, Sequence

from rules.galaxy.parser.mentions import CONTRASTS, Mention, Sort

TREATY_VERBS = frozenset({"offer", "accept", "decline", "break", "war", "cancel"})
UNIT_VERBS = frozenset({"build", "merge", "split", "transfer", "disband"})

_LONGEST_CLAUSE = 24
_MOST_VERBS = 3
# "Летит атаковать" and "goes to land" are one deed, and the weaker verb gives way.
_WEAK_VERBS = ("aboard", "hold", "move", "attack", "step_on")
_NONE: Sequence[Mention] = ()


class Clause:
    """``is_clear`` is False when it says more than one order can, and cannot be cut apart."""

    def __init__(self, mentions: list[Mention], sentence: int, is_clear: bool = True) -> None:
        self.mentions = mentions
        self.sentence = sentence
        self.is_clear = is_clear
        self.tokens: list[int] = []
        by_sort: dict[Sort, list[Mention]] = {}
        for mention in mentions:
            by_sort.setdefault(mention.sort, []).append(mention)
            self.tokens += mention.tokens
        self.tokens.sort()
        self.sorts = by_sort.keys()
        self.forces = by_sort.get("force", _NONE)
        self.places = by_sort.get("place", _NONE)
        self.factions = by_sort.get("faction", _NONE)
        self.units = by_sort.get("units", _NONE)
        self.verbs = by_sort.get("verb", _NONE)
        self.vias = by_sort.get("via", _NONE)
        self.treaties = by_sort.get("treaty", _NONE)
        self.verb = _strongest(self.verbs)


def _strongest(verbs: Sequence[Mention]) -> str:
    words = [verb.word for verb in verbs]
    strong = [word for word in words if word not in _WEAK_VERBS]
    return strong[0] if strong else max(words, key=_WEAK_VERBS.index, default="")


def marked(mentions: Sequence[Mention], mark: str) -> list[Mention]:
    return [each for each in mentions if mark in each.marks]


def goals_among(places: Sequence[Mention]) -> list[Mention]:
    return [each for each in places if "from" not in each.marks and "through" not in each.marks]


def read_clauses(mentions: list[Mention]) -> Iterator[Clause]:
    sentence = 0
    runs: list[list[Mention]] = [[]]
    gaps: list[str] = []
    for mention in [*mentions, Mention("stop", [])]:
        if mention.sort == "stop":
            for run in _rejoined(runs, gaps) if gaps else runs:
                yield from _cut(run, sentence)
            sentence += 1
            runs, gaps = [[]], []
        elif mention.sort != "gap":
            runs[-1].append(mention)
        elif runs[-1]:
            runs.append([])
            gaps.append(mention.word)


def _rejoined(runs: list[list[Mention]], gaps: list[str]) -> list[list[Mention]]:
    """Undo the cuts that fall inside a list: "infantry and a tank", "army 1 and army 2"."""
    joined = [runs[0]]
    for gap, run in zip(gaps, runs[1:], strict=True):
        before = joined[-1]
        if not run:
            continue
        if _adds_a_site(before, run):
            [site] = (each for each in before if each.sort == "place")
            extra = next(each for each in run if each.sort == "place")
            site.also.append(extra)
            site.tokens += extra.tokens
            before += [each for each in run if each is not extra]
        elif _ends_a_jump(before, run):
            run[-1].tokens += run[0].tokens
            before.append(run[-1])
        elif not _is_list(before, gap, run):
            joined.append(run)
        elif run[0].sort == "force":
            before[-1].numbers += run[0].numbers
            before[-1].tokens += run[0].tokens
            before += run[1:]
        else:
            before += run
    return [run for run in joined if run]


def _adds_a_site(before: list[Mention], after: list[Mention]) -> bool:
    """One build at several places: "infantry on Cadia and on Medusa", in either word order."""
    had, has = ([mention.sort for mention in run] for run in (before, after))
    if had.count("place") != 1 or has.count("place") != 1 or "force" in had + has:
        return False
    return ("units" in had and has == ["place"]) or (
        had == ["place"] and has[0] == "place" and "units" in has
    )


def _ends_a_jump(before: list[Mention], after: list[Mention]) -> bool:
    """ "Enters the Warp and comes out at Medusa" is one move."""
    sorts = [mention.sort for mention in before]
    is_open = "via" in sorts and "place" not in sorts
    return is_open and len(after) == 2 and (after[0].word, after[1].sort) == ("move", "place")


def _is_list(before: list[Mention], gap: str, after: list[Mention]) -> bool:
    last, first = before[-1], after[0]
    had, has = ({mention.sort for mention in run} for run in (before, after))
    if last.sort != first.sort or {"verb"} <= had & has or gap in CONTRASTS:
        return False
    if first.sort == "units":
        return not (had & {"place", "force"} and "place" in has) and not _repeats(before, after)
    if first.sort == "faction":
        return not {"treaty"} <= had & has
    if first.sort != "force" or (last.kind, last.owner) != (first.kind, first.owner):
        return False
    if not (last.numbers and first.numbers) or first.marks - last.marks:
        return False
    others = [each for each in before[:-1] if each.sort in ("force", "place")]
    return len(before) == 1 or len(after) == 1 or not (others or "verb" in has)


def _repeats(before: list[Mention], after: list[Mention]) -> bool:
    """Whether both name a force in the same part, as two orders would."""
    parts = [
        {"from" in each.marks for each in run if each.sort == "force"} for run in (before, after)
    ]
    return bool(parts[0] & parts[1])


def _cut(run: list[Mention], sentence: int) -> list[Clause]:
    """Orders run together with no comma are cut at the longest stretches that make sense."""
    clauses = []
    rest = run
    while rest:
        clause = _longest_order(rest, sentence)
        end = len(clause.mentions)
        # A "not" just before the next verb is that verb's.
        while 1 < end < len(rest) and rest[end].sort == "verb" and rest[end - 1].sort == "not":
            end -= 1
            clause = Clause(rest[:end], sentence)
        clauses.append(clause)
        rest = rest[end:]
    if len(clauses) > 1 and any(len(clause.mentions) == 1 for clause in clauses):
        return [Clause(run, sentence, is_clear=False)]
    return clauses


def _longest_order(run: list[Mention], sentence: int) -> Clause:
    clause = Clause(run[:_LONGEST_CLAUSE], sentence)
    if len(clause.verbs) > _MOST_VERBS:
        clause = Clause(run[: run.index(clause.verbs[_MOST_VERBS])], sentence)
    while not _is_one_order(clause):
        clause = Clause(clause.mentions[:-1], sentence)
    return clause


def _is_one_order(clause: Clause) -> bool:
    run, verb, forces, places = clause.mentions, clause.verb, clause.forces, clause.places
    if len(run) == 1:
        return True
    if len(clause.verbs) > 1:
        strong = {each.word for each in clause.verbs if each.word not in _WEAK_VERBS}
        if (len(strong) > 1 and not strong <= TREATY_VERBS) or _has_two_deeds(run):
            return False
    if clause.treaties or verb in TREATY_VERBS:
        return not (forces or places or clause.units)
    if verb == "build":
        if marked(forces, "from") or marked(clause.units, "from"):
            return len(forces) <= 2 and not places
        is_joined = len(forces) == len(places) == 1 and "to" in forces[0].marks
        return len(places) + len(forces) <= 1 or is_joined
    if verb in UNIT_VERBS or clause.units:
        return len(forces) <= (3 if verb == "merge" else 2) and len(places) <= 1
    goals = goals_among(places)
    if len(goals) > 1 or len(forces) > 3:
        return False
    if len(forces) > 1 and len({(force.kind, force.owner) for force in forces}) < len(forces):
        return False
    # After "fleet 1 to Medusa" another force starts a new order, unless it comes "with" it.
    if goals and len(forces) > 1 and run.index(forces[0]) < run.index(goals[0]):
        late = [each for each in run[run.index(goals[0]) :] if each.sort == "force"]
        return all(each.marks & {"with", "from", "to"} or each.owner for each in late)
    return True


def _has_two_deeds(run: list[Mention]) -> bool:
    """Two verbs make one deed only when they stand together, or the second is a mere "aboard"."""
    places = [
        index for index, each in enumerate(run) if each.sort == "verb" and each.word != "aboard"
    ]
    if len(places) < 2 or places[-1] - places[0] < len(places):
        return False
    # "Берёт армию 1 на борт" says one thing twice.
    is_echo = (
        run[places[0]].word == run[places[-1]].word == "embark" or run[places[-1]].word == "board"
    )
    is_noun = run[-1].word == "offer" and run[places[0]].word in ("accept", "decline")
    return not ((is_echo or is_noun) and len(places) == 2)
