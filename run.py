#!/usr/bin/env python3
"""Run GM Portal from a checkout, with only Python 3.11 or later.

    python3 run.py demo                 any gm-portal command
    python3 run.py test [ARGUMENTS]     the tests that need no browser; arguments go to pytest
    python3 run.py browser [ARGUMENTS]  the tests in Chromium
    python3 run.py lint                 ruff, mypy and import-linter
    python3 run.py bench [PART...]      the benchmark; --quick makes it short
    python3 run.py faults [OPTIONS]     the fault run; --help lists its options

The first run installs the locked dependencies into .venv.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
TESTS = {"test": "tests", "browser": "tests/browser"}


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"GM Portal needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments in ([], ["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[0] == "lint":
        install("lint")
        statuses = [subprocess.call(command(*linter), cwd=ROOT) for linter in LINTERS]
        return int(any(statuses))
    if arguments[0] in TESTS:
        install("test")
        os.chdir(ROOT)
        return become(pytest(TESTS[arguments[0]], arguments[1:]))
    if arguments[0] == "bench":
        install("bench")
        os.chdir(ROOT)
        return become(command("python", "-m", "proofs.benchmark", *arguments[1:]))
    if arguments[0] == "faults":
        install("test")
        os.chdir(ROOT)
        return become(command("python", "-m", "proofs.faults", *arguments[1:]))
    install("base")
    return become(command("python", str(ROOT / "manage.py"), *arguments))


def command(program: str, *arguments: str) -> "list[str]":
    return [str(PROGRAMS / program), *arguments]


def pytest(folder: str, arguments: "list[str]") -> "list[str]":
    """On every core, unless a file is named: it would end before the workers had started."""
    workers = "0" if any(".py" in argument for argument in arguments) else "auto"
    return command("python", "-m", "pytest", "-o", f"testpaths={folder}", "-n", workers, *arguments)


def install(group: str) -> None:
    """Bring .venv up to date with requirements/GROUP.txt, unless it already is."""
    lock = ROOT / "requirements" / f"{group}.txt"
    stamp = VENV / f"{group}.installed"
    inputs = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(inputs).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return

    print(f"Installing {lock.name} into {VENV} ...", file=sys.stderr, flush=True)
    if not any(PROGRAMS.glob("pip*")):
        create_venv()
    pip = command("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    for wanted in (["--requirement", str(lock)], ["--no-deps", "--editable", str(ROOT)]):
        # Standard output is kept for the command's own result.
        if subprocess.call([*pip, *wanted], stdout=sys.stderr):
            sys.exit("pip could not install the dependencies; its message is above.")
    stamp.write_text(digest)


def create_venv() -> None:
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot create {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv.")


def become(program: "list[str]") -> int:
    """Replace this process, so that signals reach the program. Windows can only wait for it."""
    if os.name != "nt":
        os.execv(program[0], program)
    try:
        return subprocess.call(program)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
