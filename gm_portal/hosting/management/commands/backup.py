"""``gm-portal backup FILE``."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from gm_portal.hosting.backup import back_up


class Command(BaseCommand):
    help = "Write the whole database and the secret key to one file. Keep it private."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        back_up(path)
        if options["verbosity"]:
            self.stderr.write(
                f"Wrote the database and the secret key to {path} "
                f"({path.stat().st_size:,} bytes). Keep it private.",
                style_func=str,
            )
