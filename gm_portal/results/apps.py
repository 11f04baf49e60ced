from django.apps import AppConfig


class ResultsConfig(AppConfig):
    name = "gm_portal.results"

    def ready(self) -> None:
        from gm_portal.results import models
        from gm_portal.turns import signals

        signals.quota_filled.connect(models.drop_pictures)
