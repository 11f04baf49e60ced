"""Ties a turn's picture to its two positions, so that a replay leads from the one to the other.

The events tell the way between them. Whatever they do not account for, such as a GM's edit,
happens at ``end``, the step after the last event.
"""

import math
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.scene import Scene, Shape, Stop, Token

_SAME = 0.2
"""Places and headings this close differ only by rounding."""


def signed(change: int) -> str:
    """What a figure has gained or lost in the turn, for a token's note."""
    return f"{change:+}".replace("-", "−")


def changing(old: Iterable[Shape], new: Iterable[Shape], step: int) -> tuple[Shape, ...]:
    """Shapes that look one way until an event, and another way from then on."""
    old, new = tuple(old), tuple(new)
    if old == new:
        return new
    return (
        *(replace(shape, until=step, ref="") for shape in old),
        *(replace(shape, step=max(step, shape.step or 0)) for shape in new),
    )


def replayed(
    scene: Scene, start: Iterable[Token] | None, end: int, moments: Mapping[str, int]
) -> Scene:
    """The scene with each token starting out as the one with its ref in ``start``.

    ``start`` is None when the viewer did not see that position: the trails then say where tokens
    began. ``moments`` gives, by ref, the event at which one comes, goes or changes its looks.
    """
    if start is None:
        tokens = (_arriving(t, t.trail, end) if t.trail else t for t in scene.tokens)
        return replace(scene, tokens=tuple(tokens))
    left = {token.ref: token for token in start}
    kept = tuple(
        _joined(left.pop(token.ref, None), token, moments.get(token.ref, end), end)
        for token in scene.tokens
    )
    gone = (
        (moments.get(ref, end), replace(token, trail=_way_from(token, token), note=""))
        for ref, token in left.items()
    )
    return replace(scene, tokens=kept, gone=tuple(gone))


def _joined(old: Token | None, new: Token, moment: int, end: int) -> Token:
    if old is None:
        way = tuple(stop for stop in new.trail if stop.step >= 0)
        return _arriving(new, way or (Stop(moment, new.at, new.heading),), end)
    token = replace(new, shapes=changing(old.shapes, new.shapes, moment))
    token = _arriving(token, _way_from(old, new), end)
    return token if len(token.trail) > 1 else replace(token, trail=())


def _way_from(old: Token, new: Token) -> tuple[Stop, ...]:
    return (Stop(-1, old.at, old.heading), *(stop for stop in new.trail if stop.step >= 0))


def _arriving(token: Token, way: tuple[Stop, ...], end: int) -> Token:
    turn = (way[-1].heading - token.heading + 180) % 360 - 180
    if math.dist(way[-1].at, token.at) > _SAME or abs(turn) > _SAME:
        way += (Stop(end, token.at, token.heading),)
    return replace(token, trail=way)
