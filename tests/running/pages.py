"""Sending a page's form as a browser would, and a forum's page as a GM would paste it."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._name = [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "form":
            self.forms.append({})
        elif tag == "input" and name and attrs.get("type") != "file":
            is_box = attrs.get("type") in ("checkbox", "radio")
            if not is_box or "checked" in attrs:
                value = attrs.get("value", "on" if is_box else "")
                self.forms[-1].setdefault(name, []).append(value)
        elif tag in ("select", "textarea"):
            self._name = name
            self.forms[-1][name] = []
        elif tag == "option" and ("selected" in attrs or not self.forms[-1][self._name]):
            self.forms[-1][self._name] = [attrs["value"]]

    def handle_data(self, data):
        if self._name and self.lasttag == "textarea":
            self.forms[-1][self._name] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._name = None


def form_with(field, response):
    """What the page's first form that has this field would send untouched."""
    parser = _Forms()
    parser.feed(response.text)
    return next(form for form in parser.forms if field in form)


def thread(*posts):
    return "\n\n".join(
        f"Re: Our game\nPost by {author} » Mon Mar 03, 2025 {hour}:15 pm\n\n{text}\nTop"
        for hour, (author, text) in enumerate(posts, start=1)
    )
