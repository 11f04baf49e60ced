"""Every app's routes."""

from django.urls import include, path

from gm_portal.oversight.site import site
from gm_portal.results.views.home import home

urlpatterns = [
    path("", home, name="home"),
    path("operator/", site.urls),
    path("", include("gm_portal.site.urls")),
    path("", include("gm_portal.clock.urls")),
    path("", include("gm_portal.operations.urls")),
    path("", include("gm_portal.notices.urls")),
    path("", include("gm_portal.posting.urls")),
    path("api/v1/", include("gm_portal.api.urls")),
    path("", include("gm_portal.table.urls")),
    path("", include("gm_portal.desk.urls")),
    path("", include("gm_portal.people.urls")),
    path("", include("tactical.urls")),
    path("accounts/", include("gm_portal.accounts.urls")),
    path("", include("gm_portal.embeds.urls")),
    path("", include("gm_portal.results.urls")),
    path("", include("campaigns.urls")),
]

handler400 = "gm_portal.site.errors.bad_request"
handler403 = "gm_portal.site.errors.forbidden"
handler404 = "gm_portal.site.errors.not_found"
handler429 = "gm_portal.site.errors.too_many_requests"
handler500 = "gm_portal.site.errors.server_error"
