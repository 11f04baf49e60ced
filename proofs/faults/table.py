"""One game's players and GM. All that they do to the game goes through the HTTP API."""

import time
from collections.abc import Callable
from random import Random
from typing import Any
from urllib.parse import quote

from proofs.faults import backstage
from proofs.faults.client import PATIENCE, Breach, Client, game_path, hash_of_result, turn_path
from proofs.faults.ledger import Acknowledged, Ledger, TurnId
from rules.record import receipt

_TURNS = 10
_BATTLE_TURNS = 4
_SILENT_TURN = 2
_SHORT_CLOCK = {"period": 10 / 3600, "slot": 10 / 3600, "missed": "commander"}
_SECOND_THOUGHTS = 0.3
_SHORTEST_PAUSE = 1.0
_LONGEST_PAUSE = 5.0


class Table:
    def __init__(
        self, hosted: backstage.Hosted, client: Client, ledger: Ledger, rng: Random
    ) -> None:
        self._hosted = hosted
        self._client = client
        self._ledger = ledger
        self._rng = rng
        self._silent: tuple[TurnId, str] | None = None

    def miss_a_deadline(self) -> None:
        """Have one seat stay silent for a turn, so that only the clock can move the game on."""
        game = self._hosted.game
        self._silent = (TurnId(game, _SILENT_TURN), list(self._hosted.tokens)[-1])

    def post_first_turn(self) -> None:
        """Post for every seat, which locks the turn and so sends a task."""
        while (live := self._look(self._hosted.game))["turn"] == 1 and live["waiting_for"]:
            self._post(TurnId(live["game"], 1), live["waiting_for"][0])

    def require_refusal(self) -> None:
        """An order must be refused for a full disk, and the health route must fail at once."""
        turn = TurnId(self._hosted.game, 1)
        seat = backstage.first_to_post(turn)
        thoughts = backstage.think(turn, seat, self._rng)
        assert thoughts
        path, token = f"{turn_path(*turn)}orders/{quote(seat)}/", self._hosted.tokens[seat]
        reply = self._client.call("PUT", path, token, {"orders": thoughts[1]}, also=(503,))
        if reply.json().get("code") != "disk_full":
            raise Breach(f"an order on a full disk gave {reply.status_code}: {reply.text[:300]!r}")
        if self._client.call("GET", "/healthz", token, also=(503,)).json()["checks"]["writes"]:
            raise Breach("/healthz did not notice the full disk")

    def play(self, is_wanted: Callable[[], bool]) -> None:
        """Play a turn, and more while they are wanted. Then end the game, to open its records."""
        self._play(self._hosted.game, _TURNS, is_wanted)

    def _play(self, game: str, turns: int, is_wanted: Callable[[], bool]) -> None:
        live = self._look(game)
        while live["turn"]:
            live = self._see_through(live, is_wanted)
            if live["published"] >= turns or not is_wanted():
                break
        self._gm("POST", game_path(game) + "end/", also=(409,))

    def _see_through(self, live: dict[str, Any], is_wanted: Callable[[], bool]) -> dict[str, Any]:
        """Do whatever the live turn needs until it is published; return the game as it then is."""
        turn = TurnId(live["game"], live["turn"])
        is_timed = self._silent is not None and self._silent[0] == turn
        if is_timed:
            clock = game_path(turn.game) + "clock/"
            acting = self._gm("GET", clock)["in_effect"]
            self._gm("PATCH", clock, {k: v for k, v in _SHORT_CLOCK.items() if k in acting})
        for battle in live["awaiting"]["battles"]:
            self._play(battle["game"], _BATTLE_TURNS, is_wanted)
        began = time.monotonic()
        while live["turn"] == turn.number:
            waited = time.monotonic() - began
            if waited > PATIENCE:
                raise Breach(f"{turn} has not moved for {waited:.0f} s")
            seats = [seat for seat in live["waiting_for"] if (turn, seat) != self._silent]
            for seat in seats:
                self._post(turn, seat)
            # After an earlier wave the next is open at once, so there is nothing to wait for.
            if not seats or seats[-1] in live["awaiting"]["waves"][-1]:
                time.sleep(min(_SHORTEST_PAUSE + waited / 5, _LONGEST_PAUSE))
                self._approve(turn)
            live = self._look(turn.game)
        self._ledger.waits.append(time.monotonic() - began)
        if is_timed:
            self._gm("PATCH", game_path(turn.game) + "clock/", {"mode": "off"})
        return live

    def _post(self, turn: TurnId, seat: str) -> None:
        if thoughts := backstage.think(turn, seat, self._rng):
            if self._rng.random() < _SECOND_THOUGHTS:
                self._send(turn, seat, thoughts[0], is_ready=False)
            self._send(turn, seat, thoughts[1], is_ready=True)

    def _send(self, turn: TurnId, seat: str, orders: object, *, is_ready: bool) -> None:
        path = f"{turn_path(*turn)}orders/{quote(seat)}/"
        token = self._hosted.tokens[seat]
        nonce = self._rng.randbytes(16).hex()
        body = {"orders": orders, "ready": is_ready, "nonce": nonce}
        outage = self._ledger.outage
        began = time.monotonic()
        reply = self._client.call("PUT", path, token, body, also=(409,))
        seconds = time.monotonic() - began
        if reply.status_code == 409:
            # Too late; or an earlier try, whose reply was lost, closed the slot itself.
            reply = self._client.call("GET", path, token, also=(404,))
            if reply.json().get("receipt") != receipt(orders, nonce):
                return
        outage = outage if outage == self._ledger.outage else ""
        saved = Acknowledged(turn, seat, reply.json()["receipt"], seconds, outage)
        self._ledger.orders.append(saved)

    def _approve(self, turn: TurnId) -> None:
        """Approve the result if it is there, and only once: the portal must resend a lost task."""
        if turn in self._ledger.previews or self._hosted.is_automatic(turn.game):
            return
        preview = self._gm("GET", turn_path(*turn) + "preview/", also=(202, 409))
        if "id" not in preview:
            return
        self._ledger.previews[turn] = hash_of_result(preview)
        self._gm("POST", turn_path(*turn) + "approve/", {"resolution": preview["id"]})

    def _look(self, game: str) -> dict[str, Any]:
        return self._gm("GET", game_path(game))

    def _gm(
        self, method: str, path: str, body: object = None, *, also: tuple[int, ...] = ()
    ) -> dict[str, Any]:
        reply: dict[str, Any] = self._client.call(
            method, path, self._hosted.gm, body, also=also
        ).json()
        return reply
