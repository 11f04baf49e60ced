"""``gm-portal export GAME FILE``."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from gm_portal.hosting import packing
from gm_portal.hosting.archive.exporting import export_archive
from gm_portal.turns.models import Game


class Command(BaseCommand):
    help = "Write a game or campaign, with its published history, to one file."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help="the ID in its address, /g/ID/")
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        game = Game.objects.filter(pk=options["game"]).first()
        if game is None:
            raise packing.refusal(f"There is no game {options['game']}.")
        path = options["file"]
        with packing.writing(path), export_archive(game, path.parent) as archive:
            packing.write(path, archive)
