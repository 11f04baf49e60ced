from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.mirroring import follow_head
        from campaigns.orders.form import GalaxyForm
        from gm_portal.playing import order_forms
        from gm_portal.results import panels
        from gm_portal.running import builders
        from gm_portal.turns.signals import head_moved

        head_moved.connect(follow_head)
        builders.register("galaxy", "campaigns:index")
        panels.register("galaxy", "campaigns/panel.html")
        order_forms.register("galaxy", GalaxyForm)
