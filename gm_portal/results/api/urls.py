from django.urls import path

from gm_portal.results.api import embeds, games, history

_GAME = "games/<str:game_id>/"
_TURN = _GAME + "turns/<int:number>/"

urlpatterns = [
    path(_GAME, games.GameDetail.as_view(), name="game"),
    path(_TURN, games.TurnDetail.as_view(), name="turn"),
    path(_GAME + "history/", history.History.as_view(), name="history"),
    path(_GAME + "rulings/", history.RulingsPosts.as_view(), name="rulings"),
    path(_TURN + "posts/", history.TurnPosts.as_view(), name="posts"),
    path(_GAME + "dice/", embeds.GameDice.as_view(), name="dice"),
    path(_TURN + "addresses/", embeds.TurnAddresses.as_view(), name="addresses"),
]
