"""A post's clauses, and the orders that a game has read from them."""

from collections.abc import Callable, Iterable, Mapping
from itertools import count
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.notation.clauses.banter import drop_lone_names
from rules.notation.clauses.conditions import fallbacks_in, settle_conditions
from rules.notation.clauses.corrections import settle_corrections
from rules.notation.clauses.cues import add_cues, content, drop_false_names, has, kinds_of
from rules.notation.clauses.doubts import Doubts
from rules.notation.clauses.exceptions import settle_exception
from rules.notation.clauses.gaps import fill_gaps
from rules.notation.clauses.grammar import Cast, Clause, Grammar, Rank
from rules.notation.clauses.ignored import judge_ignored
from rules.notation.clauses.pronouns import Referents
from rules.notation.clauses.sentences import Remarks, sentences_of
from rules.notation.clauses.slips import mend_slips
from rules.notation.clauses.slots import Order, Slots
from rules.notation.clauses.subjects import Subjects
from rules.notation.clauses.talk import drop_remarks_on_targets, drop_talk, drop_unchanged
from rules.notation.clauses.threads import Thread
from rules.notation.meanings import recognise
from rules.notation.post import Post
from rules.notation.tokens import Token, scan
from rules.problems import Problem, Span, fault, is_blocked
from rules.ruleset import Reading

MAX_WORDS = 40_000
"""The most words read in a post. Those for a group count once for each of its pieces."""
_UNNAMED = 2
"""How many times the words for no piece count."""
_UNSAID = ("small", "now", "chat", "me", "too", "he", "piece", "but", "prose", "forgot")

_Orders = TypeVar("_Orders")


class Sheet(Remarks):
    """Read the ``clauses``, ``give`` or ``deny`` what they say, and take what is ``standing``."""

    def __init__(self, post: Post, grammar: Grammar, cast: Cast) -> None:
        super().__init__(post.text)
        self._post = post
        self._orders: dict[str, list[Order]] = {}
        self._places = count()
        self._denied_slots: dict[Clause, str] = {}
        drop_false_names(post)
        add_cues(post.tokens, grammar, cast)
        sentences = sentences_of(post)
        mend_slips(sentences, post, grammar, cast)
        drop_unchanged(sentences)
        written = {sentence: sentence.words for sentence in sentences}
        fallbacks = fallbacks_in(sentences)
        for sentence in sentences:
            settle_exception(sentence, self)
            if sentence not in fallbacks:
                drop_talk(sentence, post, cast, self)
        drop_remarks_on_targets(sentences)
        drop_lone_names(sentences, self)
        doubts, referents = Doubts(sentences, self), Referents()
        for sentence, with_talk in written.items():
            doubts.weigh(sentence, with_talk)
            referents.resolve(sentence, with_talk)
        self.thread = Thread(post.text, sentences)
        self._subjects = Subjects(post, cast, self.thread, self)
        for sentence in settle_corrections(settle_conditions(sentences), self):
            fill_gaps(sentence)
            self._subjects.read(sentence)
        self.clauses = [clause for clause in self._subjects.clauses if content(clause.tokens)]
        for clause in self.clauses:
            clause.tokens = [self._for_the_game(token) for token in clause.tokens]
        if (
            sum(len(each.tokens) * (len(each.pieces) or _UNNAMED) for each in self.clauses)
            > MAX_WORDS
        ):
            self.problems.append(fault("notation.too_long"))
            self.clauses = []
        self._note_asides(grammar, cast)

    def post_of(self, clause: Clause) -> Post:
        """A clause as a post of its own, for a ``Cursor``."""
        return replace(self._post, tokens=tuple(clause.tokens), set_aside=(), questions=())

    def give(
        self,
        clause: Clause,
        piece: str,
        slot: str,
        value: object,
        span: Span,
        part: str = "",
        *,
        replaces: Callable[[Any], bool] | None = None,
    ) -> None:
        """Take an order. It replaces the weaker ones of its slot, or some: see ``Order``."""
        order = Order(clause, slot, part, value, span, next(self._places), replaces=replaces)
        self._orders.setdefault(piece, []).append(order)

    def deny(
        self,
        clause: Clause,
        piece: str,
        slot: str,
        rules_out: Callable[[Any], bool] = lambda _: True,
        *,
        value: object = None,
        span: Span | None = None,
    ) -> None:
        """Forbid a slot's orders, or those with some values. ``value`` is kept for the game."""
        is_second = self._denied_slots.setdefault(clause, slot) != slot
        if clause.denial and is_second and not has(clause.tokens, "and", "or"):
            # In "не стреляю иду на 03:03" nothing shows where the denial ends.
            self.ask("notation.stray_negation", clause.denial.span)
        order = Order(clause, slot, "", value, span or clause.span, next(self._places), rules_out)
        self._orders.setdefault(piece, []).append(order)

    def standing(self) -> dict[str, list[Order]]:
        """Each piece's orders and denials that hold. Call it once, after the last clause."""
        slots = Slots(self)
        standing = {piece: slots.standing(orders) for piece, orders in self._orders.items()}
        editions = [order.clause.edition for orders in self._orders.values() for order in orders]
        first = min(editions, default=0)
        for edition, span in self._subjects.second_thoughts.items():
            if editions and edition > first and edition not in slots.mending:
                self.ask("notation.changed_mind", span)
        for orders in standing.values():
            self._doubt_exit(orders)
        if standing and not is_blocked(self.problems):
            for subject in self._subjects.mentioned:
                if subject.rank != Rank.ALL and standing.keys().isdisjoint(subject.pieces):
                    self.ask("notation.no_order_for", subject.span)
        return standing

    def reading(self, orders: _Orders | None, spans: Mapping[str, Span]) -> Reading[_Orders]:
        """The orders with every problem once. Pass None if the post gave no order."""
        if orders is None and not is_blocked(self.problems):
            self.problems.append(fault("notation.nothing_understood", span=(0, len(self.text))))
        unique = {(each.span or (0, 0), each.message.code): each for each in self.problems}
        problems = tuple(unique[key] for key in sorted(unique))
        ignored = (each.span for each in problems if each.message.code == "notation.ignored")
        return Reading(
            orders=orders, problems=problems, ignored=tuple(filter(None, ignored)), spans=spans
        )

    def left_over(self, clause: Clause, problems: Iterable[Problem]) -> None:
        """Take a cursor's ``leftovers()``. Words that look like an order are asked about."""
        for problem in problems:
            if problem.span and problem.message.code == "notation.ignored":
                judge_ignored(clause, problem.span, self)
            else:
                self.problems.append(problem)

    def _doubt_exit(self, orders: list[Order]) -> None:
        """A piece that was told to leave, and has other orders in a correction, may be staying."""
        clauses = {order.clause for order in orders if not order.clause.denial}
        left = max((each.edition for each in clauses if has(each.tokens, "exit")), default=None)
        for order in orders:
            if left is not None and order.clause.edition > left and not order.is_addition:
                self.ask("notation.changed_mind", order.span)

    def _for_the_game(self, token: Token) -> Token:
        """Words that only shaped the sentence become filler, or are asked about."""
        if not token.is_unknown:
            return token
        if token.is_a("same", "there", "vague"):
            self.ask("notation.same_as_what", token.span)
        elif token.is_a("cancel", "instead_of"):
            self.ask("notation.stray_negation", token.span)
        elif not token.is_a(*_UNSAID, "so", "maybe"):
            return token
        return replace(token, meanings=("filler",))

    def _note_asides(self, grammar: Grammar, cast: Cast) -> None:
        """Quotes and questions are mentioned only if they hold what could be an order."""
        post = self._post
        asides = {"notation.set_aside": post.set_aside, "notation.question": post.questions}
        for code, spans in asides.items():
            for span in spans:
                text = self.words(span)
                words = recognise(scan(text, text), text, post.vocabulary, post.names)
                kinds = {kind for word in words for kind in kinds_of(word, grammar, cast)}
                if "verb" in kinds and not kinds.isdisjoint(("own", "foreign", "place", "number")):
                    self.note(code, span)
