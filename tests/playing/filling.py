"""Posting a page's form as a browser without JavaScript would."""

import re

from proofs.controls import controls_in


def press(client, page, changes=(), **button):
    """Post the page's last form, with `changes` typed in. A None unticks a box."""
    html = page.content.decode()
    form = list(re.finditer(r'<form [^>]*action="([^"#]*)[^>]*>(.*?)</form>', html, re.S))[-1]
    data = controls_in(form[2]) | dict(changes) | button
    return client.post(form[1], {name: value for name, value in data.items() if value is not None})


def text_of(page):
    return controls_in(page.content.decode())["text"][0].replace("\r\n", "\n")
