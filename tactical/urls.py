from django.urls import path

from gm_portal.turns.quotas.gate import quota_free
from tactical.library import views
from tactical.setup.views import setup

app_name = "tactical"

urlpatterns = [
    path("library/", views.shelf, name="library"),
    path("library/<slug:ruleset_key>/", views.shelf, name="library"),
    path("library/<slug:ruleset_key>/new/", views.edit, name="new_profile"),
    path("library/<slug:ruleset_key>/<slug:key>/", views.edit, name="profile"),
    path(
        "library/<slug:ruleset_key>/<slug:key>/discard/",
        quota_free(views.discard),
        name="discard_profile",
    ),
    path("setup/", setup, name="setup"),
]
