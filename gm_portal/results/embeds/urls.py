from django.urls import path

from gm_portal.results.embeds.views import feed, frame, oembed, pictures
from gm_portal.results.views import dice

app_name = "embeds"

_GAME = "g/<str:game_id>/"
_TURN = _GAME + "<int:number>/"

urlpatterns = [
    path("oembed/", oembed.oembed, name="oembed"),
    path("embed/light.css", frame.colours, {"theme": "light"}, name="light"),
    path("embed/dark.css", frame.colours, {"theme": "dark"}, name="dark"),
    path(_GAME + "dice/", dice.dice, name="dice"),
    path(_GAME + "feed.atom", feed.feed, name="feed"),
    path(_GAME + "status.png", pictures.status, name="status"),
    path(_TURN + "embed/", frame.embed, name="embed"),
    path(_TURN + "card.png", pictures.card, name="card"),
    path(_TURN + "turn.gif", pictures.animation, name="animation"),
]
