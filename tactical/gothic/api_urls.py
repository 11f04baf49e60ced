from django.urls import path

from tactical.gothic.battlescribe import api

urlpatterns = [path("library/import/", api.FleetImport.as_view(), name="import")]
