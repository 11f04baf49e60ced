"""``gm-portal load FILE``: host a game file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from gm_portal.reports.commands.options import add_encoding
from gm_portal.turns import console
from gm_portal.turns.loading import load_game
from rules.files.plain_data import MAX_BYTES
from rules.gamefile import read_game_file
from rules.problems import Refused


class Command(BaseCommand):
    help = "Create a hosted game from a game file, and print its links."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        console.add_hosting_arguments(parser)
        add_encoding(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            with path.open("rb") as opened:
                file = read_game_file(opened.read(MAX_BYTES + 1), options["encoding"])
            call_command("migrate", interactive=False, verbosity=0)
            game = load_game(file, gm=console.account_named(options["gm"]))
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}", returncode=2) from None
        except Refused as refusal:
            raise CommandError(f"{path} was not loaded.\n{refusal}", returncode=2) from None
        self.stdout.write(console.links(game, as_json=options["json"]))
