"""A post of a pasted thread, with an account of everything that was taken out of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from rules.phrases import Message, Value, message


class Dropped(Struct, frozen=True):
    text: str
    reason: Message


class Post(Struct, frozen=True, kw_only=True):
    """``author`` is None when the text names nobody. Unless ``seats`` has one seat, ask the GM.

    ``doubts`` are things for the GM to check in ``text`` before it is taken as orders.
    ``ending`` is the last lines of ``text`` when, for all that the page shows, they may be a
    signature: the GM must be asked if they give an order.
    """

    author: str | None
    seats: tuple[str, ...]
    text: str
    dropped: tuple[Dropped, ...]
    doubts: tuple[Message, ...]
    ending: str = ""

    @property
    def quotes(self) -> list[str]:
        return [cut.text for cut in self.dropped if cut.reason.code == "threads.dropped.quote"]


@dataclass
class Draft:
    """A post while it is being trimmed."""

    author: str | None
    lines: list[str]
    may_be_signed: bool = False
    dropped: list[Dropped] = field(default_factory=list)
    doubts: list[Message] = field(default_factory=list)

    def drop(self, lines: Iterable[str], reason: str) -> None:
        if text := "\n".join(lines).strip():
            self.dropped.append(Dropped(text, message(f"threads.dropped.{reason}")))

    def drop_from(self, start: int, reason: str) -> None:
        self.drop(self.lines[start:], reason)
        del self.lines[start:]

    def doubt(self, code: str, /, **values: Value) -> None:
        self.doubts.append(message(f"threads.doubt.{code}", **values))
