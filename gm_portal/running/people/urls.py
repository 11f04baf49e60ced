from django.urls import path

from gm_portal.running.people.views import deletion, members, own, settings

app_name = "people"

_PEOPLE = "g/<str:game_id>/people/"

urlpatterns = [
    path(_PEOPLE, members.members, name="members"),
    path(_PEOPLE + "new/", members.invite, name="invite"),
    path(_PEOPLE + "handover/", members.handover, name="handover"),
    path(_PEOPLE + "seats/<int:seat>/", members.seat, name="seat"),
    path(_PEOPLE + "<int:member_id>/", members.member, name="member"),
    path("g/<str:game_id>/me/", own.own, name="own"),
    path("g/<str:game_id>/settings/", settings.settings, name="settings"),
    path("g/<str:game_id>/deletion/", deletion.game, name="deletion"),
    path("accounts/delete/", deletion.account, name="account_deletion"),
]
