from django.urls import path

from gm_portal.results.api import history

_GAME = "games/<str:game_id>/"

urlpatterns = [
    path(_GAME + "history/", history.History.as_view(), name="history"),
    path(_GAME + "rulings/", history.RulingsPosts.as_view(), name="rulings"),
    path(_GAME + "turns/<int:number>/posts/", history.TurnPosts.as_view(), name="posts"),
]
