"""``gm-portal key``."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from gm_portal.hosting import installation

_FITS = "The secret key is this database's."
_ACCEPTED = (
    "The present secret key is now recorded as this database's. If it had another, everyone is "
    "signed out, and forum keys and notice addresses must be added again. "
    "Games, passwords and seat links stay."
)


class Command(BaseCommand):
    help = "Check the secret key against the database and record its fingerprint, as serve does."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--accept-new",
            action="store_true",
            help="give up the database's key for the present one, or for a new one. That signs "
            "everyone out, and forum keys and notice addresses must be added again",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["accept_new"]:
            installation.accept_new_key()
        installation.record_key()
        if options["verbosity"]:
            self.stdout.write(_ACCEPTED if options["accept_new"] else _FITS)
