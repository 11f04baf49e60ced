from django.apps import AppConfig


class ClockConfig(AppConfig):
    name = "gm_portal.turns.clock"

    def ready(self) -> None:
        from gm_portal.turns import signals
        from gm_portal.turns.clock import deadlines

        signals.game_created.connect(deadlines.give_clock)
        signals.wave_opened.connect(deadlines.start_countdown)
