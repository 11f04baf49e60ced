from django.urls import path

from gm_portal.channels.notices import views

app_name = "notices"

urlpatterns = [
    path("g/<str:game_id>/notices/", views.settings, name="settings"),
    # The log hides whatever follows /key/.
    path("notices/key/<str:token>/confirm/", views.confirm, name="confirm"),
    path("notices/key/<str:token>/stop/", views.stop, name="stop"),
]
