"""Posting a page's form as a browser without JavaScript would."""

import re
from html.parser import HTMLParser


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.data = {}
        self._select = self._textarea = None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = None if "disabled" in attributes else attributes.get("name")
        if tag == "input" and name:
            is_box = attributes.get("type") in ("checkbox", "radio")
            if not is_box or "checked" in attributes:
                self._add(name, attributes.get("value", "on" if is_box else ""))
        elif tag == "select":
            self._select = (name, "multiple" in attributes)
        elif tag == "option" and self._select[0]:
            name, is_multiple = self._select
            if is_multiple and "selected" in attributes:
                self._add(name, attributes["value"])
            elif not is_multiple and ("selected" in attributes or name not in self.data):
                self.data[name] = [attributes["value"]]
        elif tag == "textarea":
            self._textarea = name

    def handle_data(self, data):
        if self._textarea:
            self._add(self._textarea, data.removeprefix("\n").replace("\n", "\r\n"))

    def handle_endtag(self, tag):
        self._textarea = None

    def _add(self, name, value):
        self.data.setdefault(name, []).append(value)


def controls_in(html):
    """What the controls in some HTML would post, by name."""
    controls = _Controls()
    controls.feed(html)
    return controls.data


def press(client, page, changes=(), **button):
    """Post the page's last form, with `changes` typed in. A None unticks a box."""
    html = page.content.decode()
    form = list(re.finditer(r'<form [^>]*action="([^"#]*)[^>]*>(.*?)</form>', html, re.S))[-1]
    data = controls_in(form[2]) | dict(changes) | button
    return client.post(form[1], {name: value for name, value in data.items() if value is not None})


def text_of(page):
    return controls_in(page.content.decode())["text"][0].replace("\r\n", "\n")
