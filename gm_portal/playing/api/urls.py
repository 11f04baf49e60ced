from django.urls import path

from gm_portal.playing.api import drafts

_TURN = "games/<str:game_id>/turns/<int:number>/"

urlpatterns = [
    path(_TURN + "drafts/<str:seat>/", drafts.SeatDraft.as_view(), name="draft"),
    path(_TURN + "odds/<str:seat>/", drafts.SeatOdds.as_view(), name="odds"),
    path("games/<str:game_id>/sandbox/<str:seat>/", drafts.Trial.as_view(), name="sandbox"),
    path("practice/", drafts.Practice.as_view(), name="practice"),
]
