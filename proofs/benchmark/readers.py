"""A crowd on a published result, beside the same bytes as a static file from the same server."""

import asyncio
import re
import secrets
import time
from collections.abc import Iterator
from itertools import count
from statistics import median
from typing import NamedTuple

from django.conf import settings
from django.test import Client

from gm_portal.results.addresses import map_url
from gm_portal.results.drawing import Look, drawn_now
from gm_portal.turns.models import Game
from proofs.benchmark import settings as benchmark_settings
from proofs.benchmark.age import YOUNG, game_before_turn
from proofs.benchmark.figures import Figure, Unsound, rate
from proofs.benchmark.hosting import tasks_at_once
from proofs.stack import Stack, session

_CONNECTIONS = 50
_READERS_TO_A_PLAYER = 100
_ACCEPTED = ("ru-RU,ru;q=0.9,en;q=0.8", "pl,en-US;q=0.7", "en-GB,en;q=0.9", "uk,ru;q=0.8", "de")
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_SECONDS_TO_ANSWER = 30
_numbers = count(1)


class _Kind(NamedTuple):
    """Readers who get the same reply."""

    accepted: str
    cookie: str = ""

    def headers(self, number: int) -> dict[str, str]:
        """No two readers have the same address or browser, and one in four has a CSRF cookie."""
        token = "" if number % 4 else f"{settings.CSRF_COOKIE_NAME}={secrets.token_hex(16)}"
        headers = {
            "X-Forwarded-For": f"2001:db8::{number >> 16:x}:{number & 0xFFFF:x}",
            "User-Agent": f"Mozilla/5.0 (reader {number})",
            "Accept-Language": self.accepted,
            "Cookie": "; ".join(filter(None, (self.cookie, token))),
        }
        return {name: value for name, value in headers.items() if value}


def measure(stack: Stack, quick: bool) -> Iterator[Figure]:
    rounds, seconds = (1, 1.5) if quick else (3, 2.0)
    with tasks_at_once():
        game = Game.objects.get(pk=game_before_turn(YOUNG).pk)
        # No worker runs beside this server.
        drawn_now(game.latest, Look("map", "en"))
    paths = {
        "page": game.latest.turn.get_absolute_url(),
        "PNG": map_url(game.latest, "en").removeprefix(stack.url),
    }
    sizes = _serve_as_static_files(stack, paths)
    visitors = [_Kind(accepted) for accepted in _ACCEPTED]
    visitors += [_Kind("en", f"{settings.LANGUAGE_COOKIE_NAME}={code}") for code in ("ru", "pl")]
    mixed = [visitors[each % len(visitors)] for each in range(_READERS_TO_A_PLAYER - 1)]
    mixed.append(_player(game))

    for what, path in paths.items():
        loads = ((settings.STATIC_URL + what, mixed), (path, mixed), (path, visitors))
        rates = [[_rate(stack, *load, seconds) for load in loads] for _ in range(rounds)]
        static, everyone, no_players = map(median, zip(*rates, strict=True))
        work = f"Published {what}, {sizes[what] // 1024} KiB, for readers who all differ"
        yield Figure(work, rate(everyone), rate(static), everyone / static, at_least=0.5)
        work = "The same, with no player among them"
        yield Figure(work, rate(no_players), rate(static), no_players / static, at_least=0.5)


def _serve_as_static_files(stack: Stack, paths: dict[str, str]) -> dict[str, int]:
    """Give the files' sizes."""
    folder = benchmark_settings.YARDSTICK_FILES
    with session() as browser:
        sizes = {
            name: (folder / name).write_bytes(browser.get(stack.url + path).content)
            for name, path in paths.items()
        }
    # WhiteNoise lists its files once, as the server starts.
    web = stack.processes["web"]
    web.stop()
    web.start()
    web.wait_until_up()
    return sizes


def _player(game: Game) -> _Kind:
    client = Client(SERVER_NAME="127.0.0.1")
    client.post(f"/join/{game.members.filter(role='player')[0].token}/")
    name = settings.SESSION_COOKIE_NAME
    return _Kind("ru", f"{name}={client.cookies[name].value}")


def _rate(stack: Stack, path: str, kinds: list[_Kind], seconds: float) -> float:
    with session() as browser:
        sizes = {
            kind: len(browser.get(stack.url + path, headers=kind.headers(0)).content)
            for kind in set(kinds)
        }
    return asyncio.run(_crowd(stack.port, path, [(kind, sizes[kind]) for kind in kinds], seconds))


async def _crowd(port: int, path: str, kinds: list[tuple[_Kind, int]], seconds: float) -> float:
    """Replies a second. Each kind of reader comes with the size of the reply that it must get."""

    async def connection() -> int:
        replies = 0
        incoming, outgoing = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        while time.perf_counter() < start + seconds:
            number = next(_numbers)
            kind, size = kinds[number % len(kinds)]
            lines = "".join(f"{name}: {text}\r\n" for name, text in kind.headers(number).items())
            outgoing.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n{lines}\r\n".encode())
            head = await incoming.readuntil(b"\r\n\r\n")
            length = _LENGTH.search(head)
            if not head.startswith(b"HTTP/1.1 200") or not length or int(length[1]) != size:
                raise Unsound(f"{path} should give {size} bytes, and answered:\n{head.decode()}")
            await incoming.readexactly(size)
            replies += 1
        outgoing.close()
        return replies

    start = time.perf_counter()
    async with asyncio.timeout(seconds + _SECONDS_TO_ANSWER):
        replies = await asyncio.gather(*(connection() for _ in range(_CONNECTIONS)))
    return sum(replies) / (time.perf_counter() - start)
