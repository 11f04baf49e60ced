"""A crowd on a published result, beside the same bytes as a static file from the same server."""

import asyncio
import re
import time
from collections.abc import Iterator
from itertools import count
from statistics import median

from django.conf import settings

from gm_portal.results.addresses import map_url
from gm_portal.results.drawing import Look, drawn_now
from gm_portal.turns.models import Game
from proofs.benchmark import settings as benchmark_settings
from proofs.benchmark.age import YOUNG, game_before_turn
from proofs.benchmark.figures import Figure, Unsound, rate
from proofs.benchmark.hosting import tasks_at_once
from proofs.stack import Stack, session

_READERS = 50
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_SECONDS_TO_ANSWER = 30
_visitors = count()


def measure(stack: Stack, quick: bool) -> Iterator[Figure]:
    rounds, seconds = (1, 1.5) if quick else (3, 2.0)
    with tasks_at_once():
        result = Game.objects.get(pk=game_before_turn(YOUNG).pk).latest
        # No worker runs beside this server.
        drawn_now(result, Look("map", "en"))
    paths = {
        "page.html": result.turn.get_absolute_url(),
        "map.png": map_url(result, "en").removeprefix(stack.url),
    }
    with session() as browser:
        bodies = {name: browser.get(stack.url + path).content for name, path in paths.items()}
    for name, body in bodies.items():
        (benchmark_settings.YARDSTICK_FILES / name).write_bytes(body)
    # WhiteNoise lists its files once, as the server starts.
    web = stack.processes["web"]
    web.stop()
    web.start()
    web.wait_until_up()

    for name, what in (("page.html", "page"), ("map.png", "PNG")):
        size = len(bodies[name])
        loads = ((settings.STATIC_URL + name, False), (paths[name], False), (paths[name], True))
        rates = [
            [asyncio.run(_crowd(stack.port, path, apart, size, seconds)) for path, apart in loads]
            for _ in range(rounds)
        ]
        static, alike, unlike = map(median, zip(*rates, strict=True))
        work = f"Published {what}, {size // 1024} KiB, {_READERS} readers"
        yield Figure(work, rate(alike), rate(static), alike / static, at_least=0.5)
        yield Figure("The same, no two requests alike", rate(unlike), rate(static), unlike / static)


async def _crowd(port: int, path: str, apart: bool, size: int, seconds: float) -> float:
    """Replies a second. With ``apart`` each request has its own cookie, so none is repeated."""

    async def reader() -> int:
        replies = 0
        incoming, outgoing = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        while time.perf_counter() < start + seconds:
            cookie = f"Cookie: visitor={next(_visitors)}\r\n" if apart else ""
            request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n{cookie}\r\n"
            outgoing.write(request.encode())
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
        replies = await asyncio.gather(*(reader() for _ in range(_READERS)))
    return sum(replies) / (time.perf_counter() - start)
