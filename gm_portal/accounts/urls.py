from django.urls import include, path

from gm_portal.accounts import views

urlpatterns = [
    path("profile/", views.profile, name="profile"),
    path("invite/<str:token>/", views.invitation, name="invitation"),
    path("password/reset/", views.reset_password),
    path("", include("allauth.urls")),
]
