from django.urls import path

from gm_portal.turns.quotas.gate import quota_free
from tactical.gothic.battlescribe import views

app_name = "gothic"

urlpatterns = [
    path("library/import/", views.upload, name="import"),
    path("library/import/<int:import_id>/", views.review, name="review_import"),
    path(
        "library/rosters/<int:roster_id>/delete/",
        quota_free(views.discard_roster),
        name="discard_roster",
    ),
]
