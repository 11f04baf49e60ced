from django.urls import path

from gm_portal.running.clock import api

urlpatterns = [
    path("games/<str:game_id>/clock/", api.GameClock.as_view(), name="clock"),
    path("games/<str:game_id>/turns/<int:number>/extend/", api.Extend.as_view(), name="extend"),
]
