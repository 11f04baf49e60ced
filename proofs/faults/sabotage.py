"""The faults. Each hurts one of the run's own servers, and does only what a supervisor would:
it starts again what it killed. Everything else must recover by itself.
"""

import json
import os
import signal
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any, cast

from proofs.faults import backstage, wrong_clock
from proofs.faults.client import Breach
from proofs.faults.club import Club
from proofs.faults.ledger import Ledger
from proofs.processes import Process
from proofs.stack import Stack, session

_QUEUE = "gm-portal:celery"
_SECONDS_TO_AIM = 5.0
_SECONDS_TO_RECOVER = 90.0
# Longer than the broker's socket timeouts.
_SECONDS_OF_OUTAGE = 5.0
_DAY = 24 * 3600


def _comes_true(condition: Callable[[], object], seconds: float, pause: float = 0.2) -> bool:
    give_up = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > give_up:
            return False
        time.sleep(pause)
    return True


class Saboteur:
    def __init__(self, stack: Stack, club: Club, ledger: Ledger, rng: Random) -> None:
        self._stack = stack
        self._club = club
        self._ledger = ledger
        self._rng = rng
        self._hurt_at = 0.0
        self._delivered: list[bytes] = []

    def round(self) -> list[Callable[[], None]]:
        """Every fault that this stack can have, in a new order."""
        faults = [self._kill_web, self._repeat_locks, self._move_clock]
        if self._stack.database_url:
            faults += [self._drop_connections, self._crash_postgres]
        else:
            faults += [self._lock_sqlite, self._fill_disk]
        if self._stack.redis_url:
            faults += [self._kill_worker, self._kill_pool, self._kill_beat, self._deliver_twice]
            faults += [self._kill_redis, self._freeze_redis, self._empty_redis]
            faults += [self._start_without_redis]
        self._rng.shuffle(faults)
        return faults

    def require_alive(self) -> None:
        for process in self._stack.processes.values():
            if not process.is_alive:
                raise Breach(f"{process.name} ended by itself")

    def require_ticking(self) -> None:
        """The clock must have ticked since Redis or the database last failed."""
        if not _comes_true(lambda: backstage.last_tick() > self._hurt_at, _SECONDS_TO_RECOVER):
            raise Breach("the clock did not tick again")

    def require_healthy(self) -> None:
        with session() as monitor:
            ask = partial(monitor.get, f"{self._stack.url}/healthz", timeout=60)
            if not _comes_true(lambda: ask().ok, _SECONDS_TO_RECOVER, 1):
                raise Breach(f"/healthz still gives {ask().text}")

    def _kill_web(self) -> None:
        web = self._stack.processes["web"]
        self._note(f"web process killed{self._catch(web)}")
        self._restart(web)

    def _kill_worker(self) -> None:
        worker = self._rng.choice(self._stack.workers)
        self._note(f"worker killed{self._catch(worker)}")
        self._restart(worker)

    def _kill_pool(self) -> None:
        worker = self._rng.choice(self._stack.workers)
        moment = self._catch(worker)
        # Their parent is stopped, so none can be reaped and its id given to another process.
        children = worker.children()
        for child in children:
            os.kill(child, signal.SIGKILL)
        worker.send(signal.SIGCONT)
        self._note(f"pool children killed{moment}", bool(children))

    def _kill_beat(self) -> None:
        # A new beat would hide that the old one never recovered.
        self.require_ticking()
        self._restart(self._stack.processes["beat"])
        self._note("beat killed")

    def _kill_redis(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        redis = self._stack.processes["redis"]
        # Workers that hold tasks at that moment have the most to tidy up.
        worker = self._rng.choice(self._stack.workers)
        self._catch(worker)
        redis.stop()
        worker.send(signal.SIGCONT)
        meanwhile()
        self._post_during("down")
        redis.start()
        redis.wait_until_up()
        self._note("Redis killed")
        self._require_listening()

    def _start_without_redis(self) -> None:
        def restart_both() -> None:
            self._restart(self._stack.processes["beat"])
            self._restart(self._rng.choice(self._stack.workers))
            time.sleep(_SECONDS_OF_OUTAGE)

        self.require_ticking()
        self._kill_redis(restart_both)
        self._note("beat and a worker started without Redis")

    def _freeze_redis(self) -> None:
        with self._frozen(self._stack.processes["redis"]):
            self._post_during("frozen")
        self._note("Redis frozen")
        self._require_listening()

    def _empty_redis(self) -> None:
        with self._frozen(*self._stack.workers), self._stack.redis() as redis:
            waiting = self._waiting_tasks()
            redis.flushall()
        self._note("Redis emptied")
        self._note("tasks lost by emptying Redis", len(waiting))
        self._require_listening()

    def _deliver_twice(self) -> None:
        """Double what is in the queue, and deliver again what was in it the last time."""
        with self._frozen(*self._stack.workers), self._stack.redis() as redis:
            waiting = self._waiting_tasks()
            with redis.pipeline() as together:
                for message in waiting:
                    together.linsert(_QUEUE, "AFTER", message, _copy_of(message))
                for message in self._delivered:
                    together.lpush(_QUEUE, _copy_of(message))
                copies = sum(length > 0 for length in together.execute())
        self._delivered = waiting
        self._note("tasks delivered twice", copies)

    def _repeat_locks(self) -> None:
        _comes_true(backstage.waiting_turns, _SECONDS_TO_AIM, 0.02)
        self._note("tasks sent twice by a repeated lock", self._club.repeat_locks())

    def _drop_connections(self) -> None:
        for process in (self._stack.processes["web"], *self._stack.workers):
            _comes_true(partial(backstage.is_in_transaction, process.name), 2, 0.005)
            self._note("database connections dropped", backstage.drop_connections())
        self._hurt_at = time.time()

    def _crash_postgres(self) -> None:
        self._restart(self._stack.processes["postgres"])
        self._note("PostgreSQL crashed")
        self._hurt_at = time.time()

    def _lock_sqlite(self) -> None:
        backstage.lock_sqlite(3)
        self._note("SQLite locked for 3 s")
        self._hurt_at = time.time()

    def _fill_disk(self) -> None:
        @contextmanager
        def no_room() -> Iterator[None]:
            web = self._stack.processes["web"]
            web.limit_files(0)
            try:
                yield
                time.sleep(_SECONDS_OF_OUTAGE)
            finally:
                web.limit_files(None)

        self._club.post_with_no_room(no_room())
        self._note("disk full for 5 s")
        self._hurt_at = time.time()

    def _move_clock(self) -> None:
        """Let the clock tick a day fast, and then set it right. No deadline may move by that."""
        idle = backstage.host("army", self._rng, is_automatic=False).game
        deadline = backstage.deadline_of(idle)
        ahead = time.time() + _DAY / 2
        with wrong_clock.ahead_by(self._stack.folder / "data", _DAY):
            if not _comes_true(lambda: backstage.last_tick() > ahead, _SECONDS_TO_RECOVER):
                raise Breach("the clock did not tick while it was a day fast")
        if not _comes_true(
            lambda: max(backstage.last_tick(), time.time()) < ahead, _SECONDS_TO_RECOVER
        ):
            raise Breach("the clock did not tick after it was set right")
        if not _comes_true(lambda: abs(backstage.deadline_of(idle) - deadline) < 300, 30):
            raise Breach("a wrong clock moved a deadline")
        self._note("clock a day fast for a tick")

    def _catch(self, process: Process) -> str:
        """Stop a process, inside a transaction if one comes soon, and say which it was."""

        def is_caught() -> bool:
            if not backstage.is_in_transaction(process.name):
                return False
            process.send(signal.SIGSTOP)
            time.sleep(0.05)
            if backstage.is_in_transaction(process.name):
                return True
            process.send(signal.SIGCONT)
            return False

        if _comes_true(is_caught, _SECONDS_TO_AIM, 0.005):
            return " inside a transaction"
        process.send(signal.SIGSTOP)
        return " at another moment"

    @staticmethod
    def _restart(process: Process) -> None:
        process.stop()
        process.start()
        process.wait_until_up()

    @staticmethod
    @contextmanager
    def _frozen(*processes: Process) -> Iterator[None]:
        for process in processes:
            process.send(signal.SIGSTOP)
        try:
            yield
        finally:
            for process in processes:
                process.send(signal.SIGCONT)

    def _post_during(self, outage: str) -> None:
        ends_at = time.monotonic() + _SECONDS_OF_OUTAGE
        self._ledger.outages.add(outage)
        self._ledger.outage = outage
        self._club.post_in_a_new_game()
        time.sleep(max(0, ends_at - time.monotonic()))
        self._ledger.outage = ""

    def _waiting_tasks(self) -> list[bytes]:
        with self._stack.redis() as redis:
            _comes_true(lambda: cast(int, redis.llen(_QUEUE)) >= 5, 2, 0.05)
            return cast(list[bytes], redis.lrange(_QUEUE, 0, -1))

    def _require_listening(self) -> None:
        """Every worker must ask for tasks again: one sound worker would hide a deaf one."""
        self._hurt_at = time.time()

        def all_listen() -> bool:
            self.require_alive()
            with self._stack.redis() as redis:
                clients = cast(list[dict[str, Any]], redis.client_list())
            asking = [each for each in clients if each["cmd"] == "brpop" and int(each["idle"]) < 2]
            return len(asking) >= len(self._stack.workers)

        if not _comes_true(all_listen, _SECONDS_TO_RECOVER):
            raise Breach("a worker did not listen again after Redis came back")

    def _note(self, fault: str, times: int = 1) -> None:
        self._ledger.faults += [fault] * times


def _copy_of(message: bytes) -> str:
    """The same task under a new delivery tag, as a broker redelivers it."""
    copy = json.loads(message)
    copy["properties"]["delivery_tag"] = str(uuid.uuid4())
    return json.dumps(copy)
