from django.urls import path

from gm_portal.channels.posting import api

_POSTING = "games/<str:game_id>/posting/"
_TARGET = _POSTING + "targets/<int:target_id>/"

urlpatterns = [
    path(_POSTING, api.Posting.as_view(), name="posting"),
    path(_POSTING + "targets/", api.Targets.as_view(), name="targets"),
    path(_TARGET, api.OneTarget.as_view(), name="target"),
    path(_TARGET + "test/", api.TargetTest.as_view(), name="target_test"),
    path(_TARGET + "latest/", api.TargetLatest.as_view(), name="target_latest"),
    path(_POSTING + "posts/<int:post_id>/", api.Decision.as_view(), name="post_decision"),
]
