from django.urls import path

from gm_portal.running.clock import views

app_name = "clock"

urlpatterns = [path("g/<str:game_id>/clock/", views.settings, name="settings")]
