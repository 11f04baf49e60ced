from django.urls import path

from gm_portal.channels.views import notices, posting

app_name = "channels"

urlpatterns = [
    path("g/<str:game_id>/posting/", posting.settings, name="posting"),
    path("g/<str:game_id>/notices/", notices.settings, name="notices"),
    # The log hides whatever follows /key/.
    path("notices/key/<str:token>/confirm/", notices.confirm, name="confirm"),
    path("notices/key/<str:token>/stop/", notices.stop, name="stop"),
]
