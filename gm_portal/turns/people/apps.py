from django.apps import AppConfig


class PeopleConfig(AppConfig):
    name = "gm_portal.turns.people"

    def ready(self) -> None:
        from gm_portal.turns import signals
        from gm_portal.turns.people import options, succession

        signals.game_created.connect(options.give_battle_approval)
        signals.result_ready.connect(succession.approve_without_gm)
