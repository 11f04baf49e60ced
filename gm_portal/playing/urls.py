from django.urls import path

from gm_portal.playing.views import orders, own, practice, sandbox, sent

app_name = "playing"
urlpatterns = [
    path("g/<str:game_id>/orders/<int:seat>/", orders.orders, name="orders"),
    path("g/<str:game_id>/orders/<int:seat>/draft/", orders.draft, name="draft"),
    path("g/<str:game_id>/orders/<int:seat>/sent/<int:number>/", sent.sent, name="sent"),
    path("g/<str:game_id>/sandbox/<int:seat>/", sandbox.sandbox, name="sandbox"),
    path("practice/", practice.practice, name="practice"),
    path("g/<str:game_id>/me/", own.own, name="own"),
]
