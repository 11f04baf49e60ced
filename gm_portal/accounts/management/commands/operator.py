"""``gm-portal operator``: a way in for the person who runs the portal."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from gm_portal.accounts import invitations
from gm_portal.accounts.models import User


class Command(BaseCommand):
    help = "Print a one-time link for an operator's account, or make an account an operator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", metavar="USERNAME")
        parser.add_argument(
            "--if-needed",
            action="store_true",
            help="print nothing if the portal has an operator, or is open and on loopback",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["if_needed"]:
            call_command("migrate", interactive=False, verbosity=0)
        elif not _needs_operator():
            return
        if name := options["username"]:
            account = User.objects.filter(username=name).first()
            if account is None:
                raise CommandError(f"There is no account named {name}.", returncode=2)
            account.make_operator()
            self.stdout.write(f"{name} is an operator: {settings.PUBLIC_URL}/operator/")
            return
        self.stdout.write(
            "Open this link to make the operator's account, or to make yours the operator's:\n"
            f"  {invitations.issue_for_operator()}\n"
            f"It works once, within {invitations.VALID_DAYS} days. "
            "`gm-portal operator` prints a new one in its place."
        )


def _needs_operator() -> bool:
    if invitations.is_on_loopback() and invitations.is_signup_open():
        return False
    return not User.objects.filter(is_staff=True, is_superuser=True, is_active=True).exists()
