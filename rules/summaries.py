"""What every game's summary is made from: the same piece in two positions."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Protocol, TypeVar


class _HasId(Protocol):
    @property
    def id(self) -> Hashable: ...


_Piece = TypeVar("_Piece", bound=_HasId)


def paired(
    before: Iterable[_Piece], after: Iterable[_Piece]
) -> Iterator[tuple[_Piece, _Piece | None, _Piece | None]]:
    """Each piece as it was last seen, then as it was and as it is, with None where it is absent."""
    old = {piece.id: piece for piece in before}
    new = {piece.id: piece for piece in after}
    for id_, piece in (old | new).items():
        yield piece, old.get(id_), new.get(id_)
