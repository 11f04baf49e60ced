"""Moving the time of day for the portal's own processes. The system's clock is never touched."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import time_machine

_FILE = "clock_offset"


@contextmanager
def ahead_by(folder: Path, seconds: int) -> Iterator[None]:
    draft = folder / f"{_FILE}.part"
    draft.write_text(str(seconds))
    draft.replace(folder / _FILE)
    try:
        yield
    finally:
        (folder / _FILE).unlink()


def follow(folder: Path) -> None:
    """Keep this process, and those that it forks, as far ahead as the folder says."""
    trips: list[time_machine.travel] = []

    def watch() -> None:
        while True:
            try:
                seconds = int((folder / _FILE).read_text())
            except FileNotFoundError:
                if trips:
                    trips.pop().stop()
            else:
                if not trips:
                    trips.append(time_machine.travel(time.time() + seconds))
                    trips[0].start()
            time.sleep(0.2)

    def start() -> None:
        Thread(target=watch, name="wrong clock", daemon=True).start()

    start()
    os.register_at_fork(after_in_child=start)
