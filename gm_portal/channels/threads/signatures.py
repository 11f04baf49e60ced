"""Take signatures off posts, without ever losing orders that a player repeats."""

import re
from collections import Counter
from collections.abc import Iterator

from gm_portal.channels.threads.names import LABEL, Names
from gm_portal.channels.threads.posts import Draft

_LONGEST = 8
# The separators that mail programs and phpBB add. Any other rule may be the player's own.
_AUTOMATIC = ("--", "_" * 17)
_RULE = re.compile(r"[-_=~—–]{3,}|\[hr\]")


def remove_signatures(drafts: list[Draft], names: Names) -> None:
    for draft in drafts:
        _cut_at_separator(draft, names)
    different = {
        (draft.author, tuple(filter(None, draft.lines))) for draft in drafts if draft.author
    }
    tails: Counter[tuple[str | None, tuple[str, ...]]] = Counter(
        (author, lines[-height:])
        for author, lines in different
        for height in range(1, min(len(lines), _LONGEST) + 1)
    )
    for draft in drafts:
        cut = None
        for start, tail in _tails(draft):
            if tails[draft.author, tail] < 2:
                break
            if LABEL.match(tail[0]) or names.may_be_order(tail[0]):
                break
            cut = start
        if cut is not None:
            draft.drop_from(cut, "repeated_signature")
            draft.may_be_signed = False


def doubtful_ending(draft: Draft, names: Names) -> str:
    """The last lines that have no number and name no unit, as a motto has none."""
    start = len(draft.lines)
    for at, (line, *_below) in _tails(draft) if draft.may_be_signed else ():
        if names.is_particular(line):
            break
        start = at
    return "\n".join(draft.lines[start:]).strip()


def _cut_at_separator(draft: Draft, names: Names) -> None:
    for start, (first, *below) in _tails(draft):
        if first.strip() in _AUTOMATIC or _RULE.fullmatch(first.strip()):
            orders = [line for line in below if LABEL.match(line) or names.may_be_order(line)]
            if not orders or first.strip() in _AUTOMATIC:
                draft.drop_from(start, "signature")
                draft.may_be_signed = False
            if orders and first.strip() == "--":
                draft.doubt("cut_orders", line=orders[0][:80])
            return


def _tails(draft: Draft) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Ever longer runs of the post's last lines, each with its start. Never the whole post."""
    filled = [at for at, line in enumerate(draft.lines) if line]
    tail: tuple[str, ...] = ()
    for at in reversed(filled[1:][-_LONGEST:]):
        tail = (draft.lines[at], *tail)
        yield at, tail
