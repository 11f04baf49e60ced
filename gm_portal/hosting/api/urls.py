from django.urls import path

from gm_portal.hosting.api import archive

urlpatterns = [path("games/<str:game_id>/archive/", archive.GameArchive.as_view(), name="archive")]
