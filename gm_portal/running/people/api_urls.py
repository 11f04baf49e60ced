from django.urls import path

from gm_portal.running.people import api

_GAME = "games/<str:game_id>/"
_MEMBER = _GAME + "members/<int:member_id>/"

urlpatterns = [
    path(_GAME + "members/", api.Members.as_view(), name="members"),
    path(_MEMBER, api.MemberDetail.as_view(), name="member"),
    path(_MEMBER + "link/", api.FreshLink.as_view(), name="member_link"),
    path(_MEMBER + "replace/", api.Replacement.as_view(), name="replace"),
    path(_GAME + "seats/<str:seat>/", api.SeatPlay.as_view(), name="seat"),
    path(_GAME + "handover/", api.Handover.as_view(), name="handover"),
    path(_GAME + "me/", api.OwnPlace.as_view(), name="own"),
    path(_GAME + "me/link/", api.OwnLink.as_view(), name="own_link"),
    path(_GAME + "settings/", api.GameSettings.as_view(), name="settings"),
    path(_GAME + "settings/sharing-link/", api.SharingLink.as_view(), name="sharing_link"),
    path(_GAME + "deletion/", api.Deletion.as_view(), name="deletion"),
]
