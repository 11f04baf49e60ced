"""What a rollback takes away, and rolling back no more than the GM agreed to."""

from dataclasses import dataclass

from gm_portal.running.correction_lines import Made, made_in
from gm_portal.turns import rewinding, rollback
from gm_portal.turns.access import Access
from gm_portal.turns.conflicts import Conflict
from gm_portal.turns.holding import hold_turn
from gm_portal.turns.models import Game, Turn
from gm_portal.turns.rewinding import Rewind


@dataclass(frozen=True)
class Losses:
    """``turns`` are the published ones and then the live one, each with its corrections."""

    turns: list[tuple[Turn, list[Made]]]
    posted: list[str]
    """The seats that have orders in the live turn."""
    voided: list[Game]
    rewound: list[Rewind]
    rewound_for_new_orders: list[Rewind]


def losses_of(access: Access, turn: Turn) -> Losses:
    live = turn.game.live_turn()
    turns = [*rewinding.turns_withdrawn_by(turn), *([live] if live else [])]
    return Losses(
        turns=[(each, made_in(access, each)) for each in turns],
        posted=list(live.standing()) if live else [],
        voided=list(rewinding.battles_voided_by(turn)),
        rewound=rewinding.battles_rewound_by(turn, keep_orders=True),
        rewound_for_new_orders=rewinding.battles_rewound_by(turn, keep_orders=False),
    )


def roll_back_seen(turn: Turn, reason: str, *, keep_orders: bool, head: int | None) -> Turn:
    """``head`` is the latest result when the GM was shown what would be withdrawn."""
    with hold_turn(turn) as turn:
        if turn.status == Turn.Status.PUBLISHED and head not in (None, turn.game.head_id):
            raise Conflict("stale")
        return rollback.roll_back(turn, reason, keep_orders=keep_orders)
