"""Every app's routes."""

from django.urls import include, path

from gm_portal.hosting.operator.site import site
from gm_portal.results.views.home import home
from gm_portal.site.game_pages import game_routes

urlpatterns = [
    path("", home, name="home"),
    path("operator/", site.urls),
    path("", include("gm_portal.site.urls")),
    path("", include("gm_portal.running.clock.urls")),
    path("", include("gm_portal.hosting.urls")),
    path("", include("gm_portal.channels.notices.urls")),
    path("", include("gm_portal.channels.posting.urls")),
    path("api/v1/", include("gm_portal.api_urls")),
    path("", include("gm_portal.playing.urls")),
    path("", include("gm_portal.running.urls")),
    path("", include("gm_portal.running.people.urls")),
    path("", include("tactical.urls")),
    path("accounts/", include("gm_portal.accounts.urls")),
    path("", include("gm_portal.results.embeds.urls")),
    path("", include("gm_portal.results.urls")),
    *game_routes(),
]

handler400 = "gm_portal.site.errors.bad_request"
handler403 = "gm_portal.site.errors.forbidden"
handler404 = "gm_portal.site.errors.not_found"
handler429 = "gm_portal.site.errors.too_many_requests"
handler500 = "gm_portal.site.errors.server_error"
