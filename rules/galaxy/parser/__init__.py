"""Reads a faction's post: tokens to mentions, mentions to clauses, clauses to orders."""

from rules.galaxy.orders import Orders
from rules.galaxy.parser.clauses import read_clauses
from rules.galaxy.parser.draft import Draft
from rules.galaxy.parser.exceptions import without_exceptions
from rules.galaxy.parser.mentions import read_mentions
from rules.galaxy.parser.reader import PostReader
from rules.galaxy.terms import own
from rules.galaxy.view import View
from rules.notation import Names, load_vocabulary, name_index, read_post
from rules.notation.leftovers import leftovers
from rules.problems import fault, is_blocked
from rules.ruleset import Reading


def names_in(view: View) -> Names:
    """The public names are indexed once for all factions, and each adds its own unit types."""
    groups = (("s:", view.sectors), ("p:", view.planets), ("f:", view.factions))
    public = name_index(
        [
            (prefix + each.name, each.name, each.aliases)
            for prefix, named in groups
            for each in named
        ]
    )
    types = [(f"t:{each.name}", each.name, each.aliases) for each in view.own_types]
    return name_index(types, over=public)


def parse(view: View, text: str) -> Reading[Orders]:
    post = read_post(text, load_vocabulary("galaxy"), names_in(view))
    if post.no_order or view.seat is None:
        return Reading(orders=None, problems=(post.no_order,) if post.no_order else ())
    draft = Draft(view, view.seat, post)
    reader = PostReader(draft)
    mentions = without_exceptions(draft, read_mentions(post.tokens))
    draft.used.update([at for each in mentions if each.sort == "stop" for at in each.tokens])
    for clause in read_clauses(mentions):
        reader.read(clause)
    if draft.holds:
        _refuse_contradictions(draft)
    unused = leftovers(post, [place in draft.used for place in range(len(post.tokens))])
    ignored = [each for each in unused if each.message.code == "notation.ignored"]
    problems = [*draft.problems, *unused]
    if not draft.says_something and not is_blocked(problems):
        problems.append(fault("notation.nothing_understood"))
    return Reading(
        orders=draft.orders() if draft.says_something else None,
        problems=tuple(problems),
        ignored=tuple(each.span for each in ignored if each.span),
        spans=draft.spans,
    )


def _refuse_contradictions(draft: Draft) -> None:
    orders = draft.orders()
    moving = {("fleet", move.fleet) for move in orders.moves}
    moving |= {("army", landing.army) for landing in orders.landings}
    moving |= {("army", boarding.army) for boarding in orders.boardings}
    for (kind, number), span in draft.holds.items():
        if (kind, number) in moving:
            draft.problems.append(
                fault("galaxy.post.holds_and_moves", span=span, force=own(kind, number))
            )
