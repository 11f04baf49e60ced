from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class QuotasConfig(AppConfig):
    name = "gm_portal.turns.quotas"
    # Tables and backups carry the label.
    label = "upkeep"
    verbose_name = _("Games")

    def ready(self) -> None:
        from gm_portal.turns import signals
        from gm_portal.turns.quotas import weighing

        signals.game_created.connect(weighing.give_standing)
        signals.head_moved.connect(weighing.note_growth)
