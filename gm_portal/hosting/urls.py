from django.urls import path

from gm_portal.hosting import views

app_name = "hosting"

urlpatterns = [path("g/<str:game_id>/archive.json.gz", views.archive, name="archive")]
