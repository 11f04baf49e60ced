"""The page of a game's dice against expectation."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from gm_portal.results.dice_count import Size, dice_count_of
from gm_portal.results.fairness import Tally
from gm_portal.site.language import page_language
from gm_portal.turns.access import access_of
from gm_portal.turns.models import Seat

# In per cent of the chart's height. Above is room for the counts, and below for the faces.
_FLOOR, _TALLEST = 87, 75
_MOST_LABELS = 12


@require_safe
@cache_control(private=True, no_cache=True)
def dice(request: HttpRequest, game_id: str) -> HttpResponse:
    access = access_of(request, game_id)
    page_language(request)
    game = access.game
    dice_count = dice_count_of(game)
    seats = list(game.seats.all())
    context = {
        "access": access,
        "game": game,
        "dice_count": dice_count,
        "has_battles": game.battles.exists(),
        "sizes": [
            {"tally": size.tally, "columns": _columns(size.tally), "rows": _rows(size, seats)}
            for size in dice_count.sizes
        ],
    }
    return render(request, "results/dice.html", context)


def _columns(tally: Tally) -> list[dict[str, Any]]:
    """The chart in per cent, so that it fills any width while its lettering keeps its size."""
    bars = tally.bars
    scale = _TALLEST / max(max(bar.count, bar.expected) for bar in bars)
    room = 100 / len(bars)
    is_roomy = len(bars) <= _MOST_LABELS
    return [
        {
            "bar": bar,
            "has_count": is_roomy,
            "has_face": is_roomy or index % 2 == 1,
            "left": f"{index * room:.2f}%",
            "right": f"{(index + 1) * room:.2f}%",
            "middle": f"{(index + 0.5) * room:.2f}%",
            "x": f"{(index + 0.14) * room:.2f}%",
            "width": f"{0.72 * room:.2f}%",
            "y": f"{_FLOOR - bar.count * scale:.2f}%",
            "height": f"{bar.count * scale:.2f}%",
            "fair_y": f"{_FLOOR - bar.expected * scale:.2f}%",
        }
        for index, bar in enumerate(bars)
    ]


def _rows(size: Size, seats: Sequence[Seat]) -> list[dict[str, Any]]:
    """In the seats' order. Then come any that only a battle has, and last the dice of no seat."""
    colours = {seat.name: seat.colour for seat in seats}
    names = dict.fromkeys([*colours, *filter(None, size.by_seat), None])
    return [
        {"seat": name, "colour": colours.get(name or ""), "tally": size.by_seat[name]}
        for name in names
        if name in size.by_seat
    ]
