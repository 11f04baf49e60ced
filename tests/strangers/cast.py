"""Accounts, and what the operator does to them and to games."""

from django.test import Client

from gm_portal.accounts.models import User
from gm_portal.turns.quotas.models import Standing

PASSWORD = "mgławica Oriona"
ACCOUNTS = "/operator/accounts/user/"
GAMES = "/operator/upkeep/standing/"


def account(name, email=""):
    return User.objects.create_user(name, email, PASSWORD)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def sign_up(name, path="/accounts/signup/", email="", client=None):
    form = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return (client or Client()).post(path, form, follow=True)


def standing(hosted):
    return Standing.objects.get(game=hosted.id)


def act(operator, action, row, **more):
    """Choose an account or a hosted game in its list, and run an action on it."""
    path, key = (ACCOUNTS, row.pk) if isinstance(row, User) else (GAMES, standing(row).pk)
    return operator.post(path, {"action": action, "_selected_action": key, **more}, follow=True)
