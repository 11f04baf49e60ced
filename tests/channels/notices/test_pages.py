import re
import smtplib

import pytest
from django.core import mail, serializers
from django.test import Client

from gm_portal.channels.notices import destinations, forms
from gm_portal.channels.notices.models import Destination, Notice, Preference
from gm_portal.channels.rate_limits import CONFIRMATIONS_TO_MAILBOX
from tests.cast import POSTS, host
from tests.channels.notices.cast import subscribe, told

HOOK = "json://hook.example/s3cret"


@pytest.fixture
def hosted():
    return host()


def act(hosted, who, action, **fields):
    page = f"{hosted.url}notices/"
    return hosted.browser(who).post(page, {"action": action, **fields}, follow=True)


def link_in(message, name):
    return re.search(rf"/notices/key/\w+/{name}/", message.body)[0]


def test_only_members_have_a_notices_page(hosted):
    assert hosted.browser().get(f"{hosted.url}notices/").status_code == 403
    page = hosted.browser(hosted.invite("spectator")).get(f"{hosted.url}notices/").text
    assert re.findall(r'name="kinds" value="(\w+)"', page) == ["result"]


def test_a_typed_address_is_used_only_after_its_button_is_pressed(hosted):
    act(hosted, "G1", "add", address=" marek@example.org ", zone="Europe/Warsaw")
    link = link_in(mail.outbox[0], "confirm")
    assert hosted.game.title not in mail.outbox.pop().body
    assert Preference.objects.get().time_zone == "Europe/Warsaw"
    Client().get(link)
    hosted.play(POSTS)
    assert told() == []
    assert "is confirmed" in Client().post(link).text
    hosted.play()
    assert ("marek", "The result is out") in told()


def test_one_mailbox_gets_only_a_few_confirmations_a_day(hosted):
    for who in ("G1", "G2") * 3:
        reply = act(hosted, who, "add", address="Stranger@example.org")
    assert len(mail.outbox) == 5
    assert "Too many messages" in reply.text


def test_a_mail_program_unsubscribes_with_one_post(hosted):
    subscribe(hosted, "G1")
    hosted.post("G3", POSTS["G3"])
    message = mail.outbox.pop()
    link = link_in(message, "stop")
    assert link in message.extra_headers["List-Unsubscribe"]
    assert "Stop these e-mails?" in Client().get(link).text
    assert "You are unsubscribed" in Client(enforce_csrf_checks=True).post(link).text
    hosted.play(POSTS)
    assert told() == []


def test_a_member_gets_only_the_kinds_that_they_chose(hosted):
    subscribe(hosted, "G1")
    act(hosted, "G1", "save", kinds=["result"])
    hosted.play(POSTS)
    assert told() == [("g1", "The result is out")]


def test_a_messengers_address_is_never_shown_or_stored_in_the_clear(hosted, outside):
    outside.answer = lambda call: (401, {})
    shown = act(hosted, "G1", "add", address=HOOK).text
    shown += act(hosted, "G1", "add", address=HOOK + "?verify=no").text
    shown += act(hosted, "G1", "test", destination=Destination.objects.get().pk).text
    shown += hosted.bot("G1").get(f"/api/v1/games/{hosted.id}/notices/").text
    assert "Remove the option “verify”" in shown
    assert "did not accept the key" in shown
    assert "s3cret" not in shown + serializers.serialize("json", Destination.objects.all())


def test_a_mail_servers_refusal_is_shown_without_its_words(hosted, monkeypatch):
    def refuse(*_):
        raise smtplib.SMTPRecipientsRefused({"g1@example.org": (550, b"no such user")})

    destination = subscribe(hosted, "G1")
    monkeypatch.setattr(mail.EmailMessage, "send", refuse)
    assert "refused the message" in act(hosted, "G1", "test", destination=destination.pk).text


def test_nobody_touches_another_members_address(hosted):
    destination = destinations.add(hosted.member("G1"), HOOK, "browser")
    act(hosted, "G2", "test", destination=destination.pk)
    act(hosted, "gm", "remove", destination=destination.pk)
    url = f"/api/v1/games/{hosted.id}/notices/destinations/{destination.pk}/"
    assert hosted.bot("G2").delete(url).status_code == 404
    assert (Destination.objects.count(), Notice.objects.count()) == (1, 0)


def test_the_api_does_what_the_page_does(hosted, outside):
    bot, url = hosted.bot("G1"), f"/api/v1/games/{hosted.id}/notices/"
    assert Client().get(url).status_code == 401
    assert bot.post(f"{url}destinations/", {"address": "x"}, "application/json").status_code == 400
    assert bot.patch(url, {"kinds": ["review"]}, "application/json").status_code == 400
    assert bot.patch(url, {"language": "ru"}, "application/json").json()["language"] == "ru"
    added = bot.post(f"{url}destinations/", {"address": HOOK}, "application/json").json()
    one = f"{url}destinations/{added['destinations'][0]['id']}/"
    assert bot.post(f"{one}test/").json()["destinations"][0]["last"]["status"] == "sent"
    assert outside.calls[0].fields["title"] == "Пробное сообщение: Three captains"
    assert [bot.post(f"{one}test/").status_code for _ in range(10)][-2:] == [202, 429]
    assert bot.delete(one).json()["destinations"] == []


def test_a_double_click_on_the_first_choices_saves_them_once(hosted, monkeypatch):
    member = hosted.member("G1")
    # Neither request finds a row when it looks.
    monkeypatch.setattr(forms, "preference_of", lambda member: Preference(member=member))
    for _ in range(2):
        form = forms.ChoicesForm(member, {"language": "pl"})
        assert form.is_valid()
        form.save()
    assert Preference.objects.get().language == "pl"


def test_a_confirmation_that_fails_does_not_count_against_the_mailbox(hosted, monkeypatch):
    def refuse(*_):
        raise smtplib.SMTPDataError(554, "no")

    with monkeypatch.context() as broken:
        broken.setattr(mail.EmailMessage, "send", refuse)
        for _ in range(CONFIRMATIONS_TO_MAILBOX.most):
            destinations.add(hosted.member("G1"), "ania@example.org", "browser")
    destinations.add(hosted.member("G2"), "ania@example.org", "browser")
    assert len(mail.outbox) == 1
