"""Texts that may say the wanted orders, from the least change to an added "EDIT:" line."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from rules.phrases import LANGUAGES, Message, say
from rules.posts import counts
from rules.problems import Problem, Span
from rules.rewording.entries import Entry, Part, alone, differences, entries_of, without
from rules.rewording.splicing import (
    EDIT,
    SENTENCE_END,
    Splice,
    fits,
    line_start,
    opens_sentence,
    overlap,
    spliced,
    stretches,
    whole_phrase,
    widened,
)
from rules.ruleset import AnyRuleset, Reading

_LACKS = ("notation.nothing_understood", "notation.no_order_for")
_LINE_END = re.compile(r"\n")
_PHRASE_END = re.compile(rf"{SENTENCE_END.pattern}|[,;] ")
_MOST_PHRASES = 40

_Describe = Callable[[Any, Any], Sequence[Message]]
_Change = Callable[[Entry, Entry], list[Splice] | None]


def wording_faults(reading: Reading[Any], *, lacks_too: bool = False) -> list[Problem]:
    """What refuses a text. A fault that only misses an order is mended by giving one."""

    def is_lack(problem: Problem) -> bool:
        return problem.message.code in _LACKS or (reading.orders is None and not problem.span)

    return [p for p in reading.problems if p.blocking and (lacks_too or not is_lack(p))]


class Attempts:
    """A sentence with a fault is never touched, and its orders are never written out again."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        view: Any,
        text: str,
        written: Reading[Any],
        wanted: Any,
        language: str,
    ) -> None:
        self._ruleset, self._view, self._language = ruleset, view, language
        self._text, self._written, self._wanted = text, written, wanted
        faults = [problem.span for problem in wording_faults(written) if problem.span]
        self._refused = [
            sentence
            for sentence in (stretches(text, SENTENCE_END) if faults else ())
            if any(overlap(sentence, fault) for fault in faults)
        ]
        read_back = " ".join(self._lines(written.orders, ruleset.describe))
        old = entries_of(written.orders, widened(text, written.spans, read_back))
        self._old = [self._with_lead_in(entry, old, read_back) for entry in old]
        self._new = entries_of(wanted, {})
        runs = list(differences(*([each[:2] for each in side] for side in (self._old, self._new))))
        self._gone = [entry for run, _ in runs for entry in self._old[run]]
        self._added = [entry for _, run in runs for entry in self._new[run]]
        self._following = {
            id(entry): following
            for old, new in runs
            for entry in self._new[new]
            for following in self._old[old.stop : old.stop + 1]
            if following.field == entry.field and following.spans
        }

    def __iter__(self) -> Iterator[str]:
        tried = {None, self._text}
        for attempt in self._attempts():
            if attempt is not None and attempt not in tried:
                tried.add(attempt)
                yield attempt

    def _attempts(self) -> Iterator[str | None]:
        pieces = [entry.piece for entry in self._added]
        rewritten = (entry for entry in self._gone if entry.piece in pieces)
        if any(self._is_refused(span) for entry in rewritten for span in entry.spans):
            yield self._by_entry(self._change_parts)
            return
        own_lines = self._own_lines()
        if holds := self._overruled_holds(own_lines.values()):
            # A piece that was told to stay is not sent off for the sake of another.
            if len(self._added) == 1:
                yield from self._without_holds(holds)
            return
        yield self._by_line(own_lines)
        if not self._written.spans:
            yield self._by_line(self._lone_phrases())
        yield self._by_entry(self._change_parts)
        yield self._by_entry(partial(self._change_parts, cuts_idle=True))
        yield self._by_entry(self._change_whole)
        yield self._with_edits(self._ruleset.write)
        yield self._with_edits(self._ruleset.describe)
        yield self._by_entry(None)

    # Words such as "fleet 2 stays", which are an order but give no entry.

    def _overruled_holds(self, own_lines: Iterable[Span]) -> list[Span]:
        """Those that would undo a new entry, were they written after it."""
        had = [entry.piece for entry in self._old]
        new = [entry for entry in self._added if entry.piece not in had]
        rest = list(self._text)
        for start, end in (*self._written.spans.values(), *self._refused, *own_lines):
            rest[start:end] = "\n" * (end - start)
        holds = []
        for start, end in islice(stretches("".join(rest), _PHRASE_END), _MOST_PHRASES * bool(new)):
            words = self._text[start:end]
            if self._entries_in(words) == [] and any(self._undoes(words, each) for each in new):
                holds.append((start, end))
        return holds

    def _undoes(self, words: str, entry: Entry) -> bool:
        line = "\n".join(self._lines_of(entry))
        said, left = (self._entries_in(each) or [] for each in (line, f"{line}\n{words}"))
        return any(each not in left for each in said)

    def _entries_in(self, words: str) -> list[Entry] | None:
        reading = self._ruleset.parse(self._view, words)
        return entries_of(reading.orders, {}) if counts(reading) else None

    def _without_holds(self, holds: list[Span]) -> Iterator[str | None]:
        cuts = [(span, "") for span in holds]
        line, start = "\n".join(self._lines_of(self._added[0])), holds[0][0]
        if not self._gone and opens_sentence(self._text, start):
            yield spliced(self._text, [self._in_place_of(holds[0], line), *cuts[1:]])
        yield self._by_entry(self._change_whole, cuts)

    # Lines as the portal writes them.

    def _lines(self, orders: Any, describe: _Describe | None = None) -> list[str]:
        lines = () if orders is None else (describe or self._ruleset.write)(self._view, orders)
        return [say(line, self._language) for line in lines]

    def _lines_of(self, entry: Entry, describe: _Describe | None = None) -> list[str]:
        kind = self._ruleset.orders_type
        if not entry.is_item and entry in self._new:
            # Beside other orders it may be worded otherwise: "everyone else", not "everyone".
            others = self._lines(without(entry, self._wanted, kind), describe)
            own = [line for line in self._lines(self._wanted, describe) if line not in others]
            if own:
                return own
        return self._lines(alone(entry, self._wanted, kind), describe)

    def _own_lines(self) -> dict[str, Span]:
        """Where the text has each line of its orders, as any teammate's page would write it."""
        ruleset, view, orders = self._ruleset, self._view, self._written.orders
        if orders is None:
            return {}
        places = {}
        for start, end in stretches(self._text, _LINE_END):
            line = self._text[start:end].removeprefix(EDIT)
            places[line] = end - len(line), end
        found = {}
        for brief, full in zip(
            ruleset.write(view, orders), ruleset.describe(view, orders), strict=True
        ):
            languages = (self._language, *LANGUAGES)
            wordings = (say(each, language) for language in languages for each in (brief, full))
            if place := next((places[each] for each in wordings if each in places), None):
                found[say(brief, self._language)] = place
        return found

    def _lone_phrases(self) -> dict[str, Span]:
        """With no spans to go by, a phrase stands for the line that it gives when read alone."""
        found: dict[str, Span] = {}
        for start, end in islice(stretches(self._text, _PHRASE_END), _MOST_PHRASES):
            orders = self._ruleset.parse(self._view, self._text[start:end]).orders
            found |= dict.fromkeys(self._lines(orders), (start, end))
        return found

    def _by_line(self, found: dict[str, Span]) -> str | None:
        old, new = self._lines(self._written.orders), self._lines(self._wanted)
        splices: list[Splice] = []
        last = []
        for gone, added in differences(old, new):
            if not all(line in found for line in old[gone]):
                return None
            words, following = "\n".join(new[added]), old[gone.stop : gone.stop + 1]
            if old[gone]:
                first, *rest = (found[line] for line in old[gone])
                if not fits(words, self._text, first[0]):
                    last.append(words)
                    words = ""
                splices += [self._in_place_of(first, words)]
                splices += [(span, "") for span in rest]
            elif following and following[0] in found:
                splices.append((line_start(self._text, found[following[0]][0]), f"{words}\n"))
            else:
                last.append(words)
        if any(self._is_refused(span) for span, _ in splices):
            return None
        return spliced(self._text, splices, last)

    def _in_place_of(self, span: Span, line: str) -> Splice:
        is_ended = self._text[span[1] :].startswith((".", ",", "!", ";"))
        return span, line.removesuffix(".") if is_ended else line

    # The player's own words, by their spans.

    def _with_lead_in(self, entry: Entry, entries: list[Entry], read_back: str) -> Entry:
        if entry.parts or entry.span is None:
            return entry
        phrase = whole_phrase(self._text, entry.span, read_back)
        others = (span for each in entries if each is not entry for span in each.spans)
        is_shared = any(overlap(phrase, span) for span in (*others, *self._written.ignored))
        return entry if is_shared else entry._replace(span=phrase)

    def _by_entry(self, change: _Change | None, cuts: Sequence[Splice] = ()) -> str | None:
        """Change each entry where it stands or, with no ``change``, cut it and write it anew."""
        added, splices = list(self._added), list(cuts)
        for old in self._gone:
            new = next((each for each in added if each.piece == old.piece), None)
            if change and new:
                added.remove(new)
            made = change(old, new) if change and new else [(span, "") for span in old.spans]
            if made is None or not old.spans or not all(self._may_touch(span) for span, _ in made):
                return None
            splices += made
        last = []
        for entry in added:
            words = "\n".join(self._lines_of(entry))
            if following := self._following.get(id(entry)):
                splices.append((line_start(self._text, following.spans[0][0]), f"{words}\n"))
            else:
                last.append(words)
        return spliced(self._text, splices, last if self._new else self._lines(self._wanted))

    def _change_whole(self, old: Entry, new: Entry) -> list[Splice] | None:
        words = "\n".join(self._lines_of(new)).removesuffix(".")
        if old.spans and not fits(words, self._text, old.spans[0][0]):
            return None
        return [(span, "" if number else words) for number, span in enumerate(old.spans)]

    def _change_parts(self, old: Entry, new: Entry, cuts_idle: bool = False) -> list[Splice] | None:
        """Idle words, such as "hold fire", have no value, and may clash with the new ones."""
        line = "\n".join(self._lines_of(new))
        reading = self._ruleset.parse(self._view, line)
        entries = entries_of(reading.orders, widened(line, reading.spans, line))
        said = [each for each in entries if each.piece == new.piece]
        if not (said and said[0].parts and old.parts):
            return None
        sound = [part.span[1] for part in old.parts if not self._is_refused(part.span)]
        splices: list[Splice] = []
        for kind in dict.fromkeys(part.kind for part in (*said[0].parts, *old.parts)):
            had, has = (_of_kind(entry, kind) for entry in (old, said[0]))
            if not (has or cuts_idle) and all(part.value is None for part in had):
                continue
            for gone, added in differences(*([p.value for p in side] for side in (had, has))):
                words = "; ".join(dict.fromkeys(line[slice(*part.span)] for part in has[added]))
                if had[gone]:
                    splices.append((had[gone.start].span, words))
                    splices += [(part.span, "") for part in had[gone][1:]]
                elif had[gone.start :]:
                    start = had[gone.start].span[0]
                    splices.append(((start, start), f"{words}; "))
                else:
                    end = max(sound, default=old.parts[-1].span[1])
                    splices.append(((end, end), f"; {words}"))
        return splices

    def _with_edits(self, describe: _Describe) -> str:
        """Keep the words, and overrule them. An earlier line that did so gives way."""
        pieces = [entry.piece for entry in self._added]
        splices: list[Splice] = []
        for old in self._gone:
            lines = {*self._lines_of(old), *self._lines_of(old, self._ruleset.describe)}
            for start, end in stretches(self._text, _LINE_END):
                if self._text[start:end].removeprefix(EDIT) in lines:
                    splices.append(((start, end), ""))
            if old.piece not in pieces and all(map(self._may_touch, old.spans)):
                splices += [(span, "") for span in old.spans]
        edits = [line for entry in self._added for line in self._lines_of(entry, describe)]
        return spliced(self._text, splices, (EDIT + line for line in dict.fromkeys(edits)))

    def _is_refused(self, span: Span) -> bool:
        is_at_an_end = (start < span[0] == span[1] <= end for start, end in self._refused)
        return any(is_at_an_end) or any(overlap(span, each) for each in self._refused)

    def _may_touch(self, span: Span) -> bool:
        """Not refused, unread or another piece's, nor so long as to hold talk between sentences."""
        others = (each for entry in self._old if entry not in self._gone for each in entry.spans)
        return not (
            self._is_refused(span)
            or any(overlap(span, each) for each in (*others, *self._written.ignored))
            or len([*stretches(self._text[slice(*span)], SENTENCE_END)]) > 1
        )


def _of_kind(entry: Entry, kind: str) -> list[Part]:
    return [part for part in entry.parts if part.kind == kind]
