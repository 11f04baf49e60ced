"""``gm-portal verify FILE``: check a turn's record."""

import argparse
import sys
from pathlib import Path

from gm_portal.reports.commands.options import add_encoding
from rules.phrases import LANGUAGES, say
from rules.problems import Refused
from rules.verification import Difference, verify

MAX_BYTES = 50_000_000


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="gm-portal verify",
        description="Check a turn's record.json. Exit 1 names the first difference; "
        "exit 2 means that the file is no record.",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    add_encoding(parser)
    arguments = parser.parse_args(argv)
    try:
        with arguments.file.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        parser.error(f"cannot read {arguments.file}: {error.strerror}")
    if len(data) > MAX_BYTES:
        parser.error(f"{arguments.file} is larger than {MAX_BYTES:,} bytes")

    try:
        findings = verify(data, arguments.encoding)
    except Difference as difference:
        print(say(difference.message, arguments.lang))
        return 1
    except Refused as refusal:
        for problem in refusal.problems:
            print(say(problem.message, arguments.lang), file=sys.stderr)
        return 2
    for finding in findings:
        print(say(finding, arguments.lang))
    return 0
