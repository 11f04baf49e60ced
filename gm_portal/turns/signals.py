"""How other apps follow a game's life.

Each is sent inside the transaction that makes it true, with ``sender=Game``. A receiver may write
rows and ``dispatch.send`` a task. It must be quick and must not talk to the network: if it raises,
the change is undone.
"""

from django.dispatch import Signal

game_created = Signal()
"""``game``: it has its seats and members, and no turn yet."""

head_moved = Signal()
"""``game``: a result was published or withdrawn, so ``game.latest`` is another."""

turn_opened = Signal()
"""``turn``: it is new, and no wave has begun."""

wave_opened = Signal()
"""``turn``: it now waits for other seats or for its battles, because it is new, was reopened, or
a wave closed. ``turn.deadline`` has been cleared; the receiver that sets it saves it."""

result_ready = Signal()
"""``resolution``: it waits for the GM's approval."""

resolution_failed = Signal()
"""``resolution``: the rules refused its inputs or raised an error."""

turn_published = Signal()
"""``resolution``: it is the new head, and the next turn, if any, is open."""

quota_filled = Signal()
"""``games``, whose quota is full. A receiver drops what it can make again, and says if it did."""
