"""``gm-portal import FILE``."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

from gm_portal.hosting.archive.importing import import_archive
from gm_portal.turns import console


class Command(BaseCommand):
    help = "Host an exported game, and print its new links."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        console.add_hosting_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        game = import_archive(options["file"], console.account_named(options["gm"]))
        self.stdout.write(console.links(game, as_json=options["json"]))
