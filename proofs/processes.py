"""Servers that a proof starts, hurts and stops. Signals go only to a group that it began."""

import os
import resource
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

_SECONDS_TO_STOP = 10
_SECONDS_TO_START = 120


class NotStarted(Exception):
    """A server is missing or did not come up."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Process:
    """One program with its children. It can be started again after it was killed."""

    def __init__(
        self,
        command: Sequence[object],
        log: Path,
        environment: Mapping[str, str],
        *,
        answers: Callable[[], bool] = lambda: True,
        stop_signal: signal.Signals = signal.SIGKILL,
        **options: Any,
    ) -> None:
        """``options`` go to ``Popen``."""
        self.log = log
        self.answers = answers
        self._command = [str(word) for word in command]
        self._stop_signal = stop_signal
        self._options = {"env": environment, "cwd": log.parent, **options}
        self._running: subprocess.Popen[bytes] | None = None

    @property
    def name(self) -> str:
        return self.log.stem

    @property
    def is_alive(self) -> bool:
        # Not reaped until `stop`, so that its id cannot pass to another process meanwhile.
        flags = os.WEXITED | os.WNOHANG | os.WNOWAIT
        return self._running is not None and not os.waitid(os.P_PID, self._running.pid, flags)

    def start(self) -> None:
        with self.log.open("ab") as log:
            self._running = subprocess.Popen(
                self._command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._options,
            )

    def wait_until_up(self) -> None:
        give_up = time.monotonic() + _SECONDS_TO_START
        while not self.answers():
            if not self.is_alive or time.monotonic() > give_up:
                tail = self.log.read_text(encoding="utf-8", errors="replace")[-2000:]
                raise NotStarted(f"{self.name} did not start:\n{tail}")
            time.sleep(0.1)

    def children(self) -> list[int]:
        if self._running is None:
            return []
        listings = Path(f"/proc/{self._running.pid}/task").glob("*/children")
        return [int(pid) for listing in listings for pid in listing.read_text().split()]

    def limit_files(self, size: int | None) -> None:
        """Let it and its children write no further than so far into any file; or as before."""
        assert self._running is not None
        usual, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        for pid in (self._running.pid, *self.children()):
            with suppress(ProcessLookupError):
                resource.prlimit(
                    pid, resource.RLIMIT_FSIZE, (usual if size is None else size, most)
                )

    def send(self, number: signal.Signals) -> None:
        """Signal it together with its children."""
        if self._running is not None:
            with suppress(ProcessLookupError):
                os.killpg(self._running.pid, number)

    def stop(self) -> None:
        if self._running is None:
            return
        self.send(self._stop_signal)
        try:
            self._running.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self.send(signal.SIGKILL)
            self._running.wait()
        self._running = None
