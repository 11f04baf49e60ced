from django.urls import path

from gm_portal.hosting import views

app_name = "hosting"

urlpatterns = [
    path("g/<str:game_id>/archive.json.gz", views.archive, name="archive"),
    path("api/v1/games/<str:game_id>/archive/", views.GameArchive.as_view(), name="api_archive"),
]
