"""Every room's routes: its pages from ``urls.py``, and its API from ``api/urls.py``."""

from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView

from gm_portal.hosting.operator.site import site
from gm_portal.results.views.home import home
from gm_portal.site.game_pages import game_routes

_API: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("", include("gm_portal.results.api.urls")),
    path("", include("gm_portal.playing.api.urls")),
    path("", include("gm_portal.running.api.urls")),
    path("", include("gm_portal.channels.api.urls")),
    *game_routes(api=True),
    path("", include("tactical.api_urls")),
    path("", include("gm_portal.hosting.api.urls")),
]

urlpatterns = [
    path("", home, name="home"),
    path("api/v1/", include((_API, "api"))),
    path("", include("gm_portal.results.urls")),
    path("", include("gm_portal.playing.urls")),
    path("", include("gm_portal.running.urls")),
    path("", include("gm_portal.channels.urls")),
    # Before the library, whose routes would take a game's own /library/import/.
    *game_routes(),
    path("", include("tactical.urls")),
    path("", include("gm_portal.hosting.urls")),
    path("", include("gm_portal.site.urls")),
    path("accounts/", include("gm_portal.accounts.urls")),
    path("operator/", site.urls),
]

handler400 = "gm_portal.site.errors.bad_request"
handler403 = "gm_portal.site.errors.forbidden"
handler404 = "gm_portal.site.errors.not_found"
handler429 = "gm_portal.site.errors.too_many_requests"
handler500 = "gm_portal.site.errors.server_error"
