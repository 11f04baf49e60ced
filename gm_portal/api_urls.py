"""Everything under /api/v1/."""

from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from gm_portal.playing.api import orders
from gm_portal.results.api import games
from gm_portal.running.api import approval
from gm_portal.site.game_pages import game_routes

app_name = "api"

_TURN = "games/<str:game_id>/turns/<int:number>/"

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("games/<str:game_id>/", games.GameDetail.as_view(), name="game"),
    path(_TURN, games.TurnDetail.as_view(), name="turn"),
    path(_TURN + "orders/<str:seat>/", orders.SeatOrders.as_view(), name="orders"),
    path(_TURN + "lock/", approval.Lock.as_view(), name="lock"),
    path(_TURN + "preview/", approval.Preview.as_view(), name="preview"),
    path(_TURN + "approve/", approval.Approve.as_view(), name="approve"),
    path(_TURN + "reopen/", approval.Reopen.as_view(), name="reopen"),
    path("", include("gm_portal.results.api.urls")),
    path("", include("gm_portal.results.embeds.api_urls")),
    path("", include("gm_portal.playing.api.urls")),
    path("", include("gm_portal.running.clock.api_urls")),
    path("", include("gm_portal.running.people.api_urls")),
    path("", include("tactical.api_urls")),
    path("", include("gm_portal.channels.notices.api_urls")),
    path("", include("gm_portal.channels.posting.api_urls")),
    *game_routes(api=True),
    path("", include("gm_portal.running.api.urls")),
]
