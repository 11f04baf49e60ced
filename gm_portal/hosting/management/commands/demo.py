"""``gm-portal demo``: the portal with a playable game of each kind."""

import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from gm_portal.site.server import add_address_arguments, serve
from gm_portal.turns.console import links
from gm_portal.turns.loading import load_game
from gm_portal.turns.models import Game
from rules.gamefile import read_game_file
from rules.registry import demo_file, playable, scenario_files


class Command(BaseCommand):
    help = "Start the portal with a playable game of each kind, and print their links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        serve(host=options["host"], port=options["port"], prepare=self._print_links)

    def _print_links(self) -> None:
        for game in demo_games():
            self.stdout.write(f"{links(game)}\n\n")
        self.stdout.write(
            "Open a seat's link to give its orders, and the GM's to approve the turn.\n"
            "One browser can hold them all.\n"
            f"To play alone against the default commander: {settings.PUBLIC_URL}/practice/\n\n"
        )


def demo_games() -> list[Game]:
    """The games of the last demo that are still running, and a new one for each that is not."""
    index = settings.DATA_DIR / "demo.json"
    earlier = json.loads(index.read_text(encoding="utf-8")) if index.exists() else []
    running = Game.objects.filter(pk__in=earlier, status=Game.Status.RUNNING)
    kept = {game.ruleset_key: game for game in running}
    games = [kept.get(key) or _new_game(key) for key in playable() if scenario_files(key)]
    index.write_text(json.dumps([game.pk for game in games]), encoding="utf-8")
    return games


def _new_game(key: str) -> Game:
    file = read_game_file(demo_file(key))
    return load_game(file, visibility=Game.Visibility.PUBLIC)
