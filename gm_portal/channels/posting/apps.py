from django.apps import AppConfig


class PostingConfig(AppConfig):
    name = "gm_portal.channels.posting"

    def ready(self) -> None:
        from gm_portal.channels.posting import queueing
        from gm_portal.turns import signals

        signals.turn_published.connect(queueing.turn_published)
