"""Reading a post into typed orders. Each module reads one kind of order."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.hexfleet.hexes import FACINGS
from rules.hexfleet.orders import MAX_STEPS, Orders, ShipOrders
from rules.hexfleet.parser.attacks import read_attacks
from rules.hexfleet.parser.draft import Draft, Passage, Roster
from rules.hexfleet.parser.helm import read_move
from rules.hexfleet.parser.power import read_energy
from rules.hexfleet.parser.sections import Section, sections
from rules.hexfleet.readback import SEAT_MARK, names_in
from rules.hexfleet.view import View
from rules.notation import Cursor, Post, Token, load_vocabulary, read_post
from rules.notation.post import is_order_word
from rules.notation.tokens import MARK_KEYS
from rules.problems import Problem, Span, fault
from rules.ruleset import Reading

_IGNORED = ("notation.ignored", "notation.set_aside", "notation.question")
_JOINTS = frozenset({"and", "then", "break"})
_MOST_WORDS = 40_000
"""Words for a group of ships are read, and counted, once for each ship."""


def parse(view: View, text: str) -> Reading[Orders]:
    post = read_post(text, load_vocabulary("hexfleet"), names_in(view))
    if post.no_order:
        return Reading(orders=None, problems=(post.no_order,))
    for token in post.tokens:
        # Polish "i" is spelt like English "I". Read as filler, it would run two orders together.
        if "and" in token.meanings:
            token.meanings = ("and",)
    reader = _PostReader(view, post)
    for section in sections(post.tokens, reader.roster):
        reader.read(section)
    return reader.reading()


class _PostReader:
    def __init__(self, view: View, post: Post) -> None:
        self.view = view
        self.post = post
        self.roster = Roster(view)
        self.ships = self.roster.ships
        self.fleet = self.roster.fleet
        self.drafts: dict[str, Draft] = {}
        self.named_at: dict[str, Span] = {}
        self.whole = Cursor(replace(post, tokens=()))
        """For what is said of the post apart from its sections."""
        self.problems = self.whole.leftovers()
        self.names_fleet = False
        self.words_read = 0

    def read(self, section: Section) -> None:
        part = replace(self.post, tokens=tuple(section.tokens), set_aside=(), questions=())
        if not section.subjects and len(self.fleet) != 1:
            self._read_unaddressed(part)
            return
        for id_ in self._subjects(section):
            self.words_read += len(part.tokens) + 1
            if self.words_read > _MOST_WORDS:
                self.problems.append(fault("hexfleet.read.too_long"))
                return
            if id_ not in self.drafts:
                self.drafts[id_] = Draft(self.ships[id_])
            if part.tokens:
                passage = Passage(part, self.view, self.roster, self.drafts[id_])
                self.problems += _read_passage(passage)

    def reading(self) -> Reading[Orders]:
        drafts = [draft for draft in self.drafts.values() if not draft.is_empty]
        problems = self.problems
        for id_, span in self.named_at.items():
            if drafts and id_ in self.drafts and self.drafts[id_].is_empty:
                name = self.ships[id_].name
                problems.append(fault("hexfleet.read.no_orders_for", span=span, ship=name))
        for draft in drafts:
            if "hold_fire" in draft.spans and draft.has_attacks:
                problems.append(fault("hexfleet.read.fire_or_not", span=draft.spans["hold_fire"]))
        orders: Orders | None = Orders(tuple(draft.orders() for draft in drafts))
        if self.names_fleet and all(d.orders() == ShipOrders(ship=d.ship.id) for d in drafts):
            orders = Orders()
        if not drafts and not any(problem.blocking for problem in problems):
            orders = None
            problems.append(fault("notation.nothing_understood", span=(0, len(self.post.text))))
        unique = {(problem.span or (0, 0), problem.message.code): problem for problem in problems}
        problems = [unique[key] for key in sorted(unique)]
        return Reading(
            orders=orders,
            problems=tuple(problems),
            ignored=tuple(p.span for p in problems if p.span and p.message.code in _IGNORED),
            spans=self._spans(drafts),
        )

    def _subjects(self, section: Section) -> list[str]:
        if not section.subjects:
            return self.fleet
        ids: list[str] = []
        for subject in section.subjects:
            if not subject.names:
                self.names_fleet = True
                ids += self.fleet
            elif question := self.whole.ambiguous(subject):
                self.problems.append(question)
            else:
                ids += subject.names
                for id_ in subject.names:
                    self.named_at.setdefault(id_, subject.span)
        return list(dict.fromkeys(ids))

    def _read_unaddressed(self, part: Post) -> None:
        """Words before any ship's name may be a greeting, but not an order."""
        if not part.tokens or not self.fleet:
            return
        draft = Draft(self.ships[self.fleet[0]])
        passage = Passage(part, self.view, self.roster, draft)
        self.problems += _read_passage(passage)
        if not draft.is_empty:
            names = tuple(self.ships[id_].name for id_ in self.fleet[:8])
            span = passage.span_from(0)
            self.problems.append(fault("hexfleet.read.which_ship", span=span, names=names))

    def _spans(self, drafts: list[Draft]) -> dict[str, Span]:
        spans = {}
        for number, draft in enumerate(drafts):
            place = f"ships.{number}"
            spans[place] = self.named_at.get(draft.ship.id, (0, len(self.post.text)))
            for part, span in draft.spans.items():
                spans[f"{place}.{part}"] = span
            steps = [each.span for each in draft.steps + draft.closing]
            for step, span in enumerate(steps):
                spans[f"{place}.steps.{step}"] = span
            if steps:
                starts, ends = zip(*steps, strict=True)
                spans[f"{place}.steps"] = (min(starts), max(ends))
        return spans


def _read_passage(passage: Passage) -> list[Problem]:
    _take_heading(passage)
    tokens, steps = passage.post.tokens, passage.draft.steps
    while passage.position < len(tokens) and len(steps) <= MAX_STEPS:
        token = tokens[passage.position]
        if token.key in ("\n", ".") or "\n" in token.meanings:
            passage.lists_shields = False
        is_joint = token.key in MARK_KEYS or not _JOINTS.isdisjoint(token.meanings)
        if (is_joint and not token.names) or not _read_order(passage, token):
            passage.skip()
    if passage.aimless:
        passage.refuse("hexfleet.read.where_to", passage.aimless)
    return passage.problems + passage.leftovers()


def _read_order(passage: Passage, token: Token) -> bool:
    if not token.meanings and token.is_unknown and token.text.upper() not in FACINGS:
        return False
    for read, openers in _READERS:
        if (openers is None or not openers.isdisjoint(token.meanings)) and read(passage):
            return True
    return False


def _take_heading(passage: Passage) -> None:
    """Pass "Turn 3:" at the top of a post."""
    is_this_turn = passage.has(0, "round") and passage.at(1).number == passage.view.turn
    if is_this_turn and passage.has(2, ":", "\n", "."):
        passage.take()
        passage.take()


def _read_refusal(passage: Passage) -> bool:
    """Holding fire or position by a negation. Any other negation takes its whole clause out."""
    start = passage.position
    if passage.has(0, "hold_fire"):
        passage.take()
        passage.draft.spans["hold_fire"] = passage.span_from(start)
        return True
    if passage.at().text == "NE" and read_move(passage):
        return True
    if passage.has(0, "not") and passage.has(1, "withdraw"):
        passage.take()
        passage.take()
        if passage.ends_clause(passage.coming()):
            return True
        passage.back_to(start)
    if passage.take("not", "without"):
        verb = passage.take_meaning(("attack", "go", "move", "engines"))
        ahead = passage.coming()
        ends = any(map(passage.ends_clause, range(ahead + 1)))
        if verb and (ends or passage.has(ahead, "not")):
            what = "hold_fire" if verb == "attack" else "hold"
            passage.draft.spans[what] = passage.span_from(start)
            return True
    passage.back_to(start)
    passage.skip()
    while not passage.at_clause_end:
        passage.skip()
    return True


def _read_stray_timing(passage: Passage) -> bool:
    """A word about time that no attack took. An opening "after" agrees with the word order."""
    is_after = passage.has(0, "after") and not passage.has(0, "filler")
    is_last_word = passage.at().key == "first" and passage.ends_clause(1)
    is_first = is_last_word or passage.has(0, "firstly", "earlier")
    if not (is_after or is_first or passage.has(0, "out_of_order")):
        return False
    # "First" agrees with it too, unless other steps were written before its own.
    is_in_order = len(passage.draft.steps) <= is_last_word or passage.has(-1, "then")
    if (is_after and passage.has(-1, "break", "then")) or (is_first and is_in_order):
        passage.take()
        return True
    if not any(is_order_word(passage.at(ahead)) for ahead in _rest_of_clause(passage)):
        return False
    passage.take()
    passage.refuse("hexfleet.read.out_of_order", passage.last.span)
    return True


def _read_reference(passage: Passage) -> bool:
    """Words such as "the same" leave an order to be guessed."""
    neighbours = [passage.at(ahead) for ahead in _rest_of_clause(passage)]
    if any(word.is_unknown for word in neighbours) and not any(map(is_order_word, neighbours)):
        return False
    passage.take()
    passage.refuse("hexfleet.read.spell_out", passage.last.span)
    return True


def _read_correction(passage: Passage) -> bool:
    if passage.draft.is_empty:
        return False
    passage.take()
    passage.refuse("hexfleet.read.changed_mind", passage.last.span)
    return True


def _read_stray_name(passage: Passage) -> bool:
    """A name that no attack took: harmless in chatter, but a question beside an order."""
    start = passage.position
    token = passage.at()
    if not token.names or token.meanings or token.number is not None:
        return False
    if f"{SEAT_MARK}{passage.view.seat}" in token.names:
        passage.take()
        return True
    is_ship = not token.names[0].startswith(SEAT_MARK)
    neighbours = (passage.at(ahead) for ahead in _rest_of_clause(passage))
    has_order = any(is_order_word(word) and not word.names for word in neighbours)
    if not (passage.has(1, ":") and is_ship) and not has_order:
        return False
    passage.take()
    passage.refuse("hexfleet.read.stray_name", passage.span_from(start))
    return True


def _rest_of_clause(passage: Passage) -> Iterator[int]:
    for way in (-1, 1):
        for ahead in range(way, 10 * way, way):
            if passage.has(ahead, "break", ","):
                break
            yield ahead


# Each reader, with the meanings that its first word must have. None lets any word begin.
_READERS = (
    (_read_refusal, {"hold_fire", "not", "without", "except", "negated_word"}),
    (read_energy, None),
    (read_attacks, None),
    (read_move, None),
    (_read_stray_timing, None),
    (_read_reference, {"same"}),
    (_read_correction, {"correction"}),
    (_read_stray_name, None),
)
