"""Drawing in a process of its own: the renderer stops every thread of the one that calls it."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

_NICENESS = 5


def draw_apart(drawing: Callable[[], bytes], seconds: float) -> bytes:
    """What ``drawing``, which must be fit to pickle, gives; or ``SubprocessError``."""
    return subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps(drawing),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        timeout=seconds,
        check=True,
    ).stdout


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    sys.stdout.buffer.write(pickle.load(sys.stdin.buffer)())
