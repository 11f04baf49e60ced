"""`migrate` imports this before it starts, whichever command has called it."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_migrate
from django.dispatch import receiver

from gm_portal.hosting import automatic, installation


@receiver(pre_migrate)
def _before_migrating(sender: AppConfig, plan: list[Any], **_: object) -> None:
    if sender.label == "operations":
        installation.check()
        if plan:
            automatic.back_up_before_migrating()
