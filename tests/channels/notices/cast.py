from django.core import mail

from gm_portal.channels.notices import destinations


def subscribe(hosted, who, address=None):
    """Give a member a confirmed e-mail address, WHO@example.org."""
    member = hosted.member(who) if isinstance(who, str) else who
    destination = destinations.add(member, address or f"{who}@example.org".lower(), "browser")
    destinations.confirm(destination)
    mail.outbox.clear()
    return destination


def told():
    """Who was mailed what since the last call, as (name, headline)."""
    found = [(each.to[0].partition("@")[0], each.subject.partition(":")[0]) for each in mail.outbox]
    mail.outbox.clear()
    return sorted(found)
