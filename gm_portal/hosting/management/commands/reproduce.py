"""``gm-portal reproduce RESOLUTION``."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from gm_portal.hosting.packing import refusal
from gm_portal.hosting.reproducing import game_file_of
from gm_portal.turns.models import Resolution


class Command(BaseCommand):
    help = (
        "Print a game file on which `adjudicate` fails as a resolution did. It holds sealed orders."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("resolution", type=int, help="the number that the log gives")

    def handle(self, *args: Any, **options: Any) -> None:
        # One that failed and was then retried or corrected is discarded, with no state.
        failures = Resolution.objects.filter(status__in=("failed", "discarded"), state_json="")
        resolution = failures.filter(pk=options["resolution"]).first()
        if resolution is None:
            raise refusal(f"There is no failed resolution {options['resolution']}.")
        self.stdout.write(game_file_of(resolution))
