"""Makes one name of each mention by class: "the cruiser", "both frigates"."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.hexfleet.state import Ship
from rules.notation import Post, Token
from rules.notation.clauses import fused


def with_classes_named(post: Post, ships: Sequence[Ship]) -> Post:
    """A class names the ships of every side. Its place in the sentence shows which are meant."""
    tokens: list[Token] = []
    for place, token in enumerate(post.tokens):
        number, _, kind = next(iter(token.meanings), "").partition(".")
        if number not in ("one", "many") or token.names:
            tokens.append(token)
            continue
        ids = [ship.id for ship in ships if ship.ship_class.casefold() == kind]
        if any(following.names for following in post.tokens[place + 1 : place + 2]):
            # "The cruiser Valiant".
            tokens.append(replace(token, meanings=("filler",)))
        elif ids:
            words = [tokens.pop(), token] if tokens and tokens[-1].is_a("all", "both") else [token]
            tokens.append(fused(words, post.text, ids, group=number == "many" or len(words) > 1))
        else:
            tokens.append(replace(token, meanings=()))
    return replace(post, tokens=tuple(tokens))
