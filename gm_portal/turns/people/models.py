from django.db import models

from gm_portal.turns.models import Game


class BattleApproval(models.Model):
    """How a campaign's battles are approved. Without this row they publish by themselves."""

    campaign = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    auto_publish = models.CharField(max_length=16, choices=Game.AutoPublish)

    def __str__(self) -> str:
        return self.auto_publish
