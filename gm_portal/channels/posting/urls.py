from django.urls import path

from gm_portal.channels.posting import views

app_name = "posting"

urlpatterns = [path("g/<str:game_id>/posting/", views.settings, name="settings")]
