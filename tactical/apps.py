from django.apps import AppConfig


class TacticalConfig(AppConfig):
    name = "tactical"

    def ready(self) -> None:
        from gm_portal.playing import order_forms
        from gm_portal.running import builders
        from tactical.army.form import ArmyForm
        from tactical.gothic.form import GothicForm
        from tactical.hexfleet.form import HexFleetForm
        from tactical.library.profiles import GAMES

        order_forms.register("gothic", GothicForm)
        order_forms.register("hexfleet", HexFleetForm)
        order_forms.register("army", ArmyForm)
        for key in GAMES:
            builders.register(key, "tactical:setup")
