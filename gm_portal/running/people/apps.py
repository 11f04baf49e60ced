from django.apps import AppConfig


class PeopleConfig(AppConfig):
    name = "gm_portal.running.people"

    def ready(self) -> None:
        from gm_portal.running.people import options, succession
        from gm_portal.turns import signals

        signals.game_created.connect(options.give_battle_approval)
        signals.result_ready.connect(succession.approve_without_gm)
