from django.urls import path

from gm_portal.channels.notices import api

_NOTICES = "games/<str:game_id>/notices/"
_ONE = _NOTICES + "destinations/<int:destination_id>/"

urlpatterns = [
    path(_NOTICES, api.Notices.as_view(), name="notices"),
    path(_NOTICES + "destinations/", api.Destinations.as_view(), name="destinations"),
    path(_ONE, api.OneDestination.as_view(), name="destination"),
    path(_ONE + "test/", api.DestinationTest.as_view(), name="destination_test"),
]
