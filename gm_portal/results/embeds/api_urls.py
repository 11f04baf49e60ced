from django.urls import path

from gm_portal.results.api import embeds

_GAME = "games/<str:game_id>/"

urlpatterns = [
    path(_GAME + "dice/", embeds.DiceCensus.as_view(), name="dice"),
    path(_GAME + "turns/<int:number>/addresses/", embeds.TurnAddresses.as_view(), name="addresses"),
]
