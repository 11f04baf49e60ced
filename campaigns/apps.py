from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.mirroring import follow_head
        from gm_portal.turns.signals import head_moved

        head_moved.connect(follow_head)
