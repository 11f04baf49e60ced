from django.urls import path

from gm_portal.playing.api import drafts, orders, own
from gm_portal.turns.quotas.gate import quota_free

_GAME = "games/<str:game_id>/"
_TURN = _GAME + "turns/<int:number>/"

urlpatterns = [
    path(_TURN + "orders/<str:seat>/", orders.SeatOrders.as_view(), name="orders"),
    path(_TURN + "drafts/<str:seat>/", drafts.SeatDraft.as_view(), name="draft"),
    path(_TURN + "odds/<str:seat>/", quota_free(drafts.SeatOdds.as_view()), name="odds"),
    path(_GAME + "sandbox/<str:seat>/", quota_free(drafts.Trial.as_view()), name="sandbox"),
    path("practice/", drafts.Practice.as_view(), name="practice"),
    path(_GAME + "me/", quota_free(own.OwnPlace.as_view()), name="own"),
    path(_GAME + "me/link/", quota_free(own.OwnLink.as_view()), name="own_link"),
]
