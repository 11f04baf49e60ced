from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "gm_portal.hosting"
    # Tables and backups carry the label.
    label = "operations"

    def ready(self) -> None:
        from gm_portal.hosting import health
        from gm_portal.site.views import HEALTH_CHECKS

        HEALTH_CHECKS["worker_and_clock"] = health.worker_and_clock_run
