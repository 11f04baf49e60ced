"""A page's forms and links as a browser would send them, and seeded damage to their values."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.inputs.mutation import FRACTIONS, NAMES, NUMBERS, spliced

WORST = ["a\x00b", "9" * 30, "9" * 5_000, "nan", "inf", "-1", "²", "", "long " * 4_000]
_ODD = [*NAMES, *map(str, NUMBERS + FRACTIONS), "1e999", "1,5", "[]", '{"a": 1}', "[" * 5_000]


@dataclass
class Request:
    """``fields`` maps names to lists of values. A file is its bytes."""

    method: str
    url: str
    fields: dict = field(default_factory=dict)
    button: tuple = ()

    def send(self, client, follow=True):
        if self.method == "get":
            return client.get(self.url, self.fields, follow=True)
        data = {
            name: [SimpleUploadedFile("file.cat", v) if isinstance(v, bytes) else v for v in values]
            for name, values in self.fields.items()
        }
        return client.post(self.url, data, follow=follow)

    def changed(self, changes):
        return Request(self.method, self.url, self.fields | changes, self.button)


def requests_on(page, url, typed):
    """A request for each link and each button. ``typed`` fills empty fields, by their last word."""
    parser = _Page(url, typed)
    parser.feed(page)
    return parser.requests


def mangled(request, chance):
    """The request with a few fields replaced, missing, repeated or damaged."""
    names = chance.sample(list(request.fields), min(len(request.fields), chance.choice((1, 1, 3))))
    changes = {}
    for name in names:
        values = request.fields[name]
        odd = chance.choice(chance.choice((WORST, _ODD)))
        first = values[0] if values else ""
        if isinstance(first, bytes):
            damaged = spliced(first.decode(), chance).encode()
        else:
            damaged = spliced(first, chance)
        changes[name] = chance.choice(
            ([odd], [odd], [odd], [], [*values, odd], values * 2, [damaged])
        )
    return request.changed(changes)


class _Page(HTMLParser):
    def __init__(self, url, typed):
        super().__init__()
        self.requests = []
        self._url, self._typed = url, typed
        self._form, self._buttons, self._open = None, [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type", "submit" if tag == "button" else "text")
        if tag == "a" and attrs.get("href", "").startswith(("/", "?")):
            link = urlsplit(urljoin(self._url, attrs["href"]))
            fields = {key: [value] for key, value in parse_qsl(link.query)}
            self.requests.append(Request("get", link.path, fields))
        elif tag == "form":
            action = urljoin(self._url, attrs.get("action", "")).partition("#")[0]
            self._form, self._buttons = Request(attrs.get("method", "get"), action), []
        elif self._form is None:
            return
        elif kind == "submit":
            self._buttons.append(attrs)
        elif tag == "option" and self._open:
            values = self._form.fields[self._open]
            if "selected" in attrs or not any(values):
                values[:] = [attrs.get("value", "")]
        elif name and name != "csrfmiddlewaretoken" and tag in ("input", "select", "textarea"):
            self._add_field(tag, name, kind, attrs)

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea" and data.strip():
            self._form.fields[self._open] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None
        elif tag == "form":
            form, self._form = self._form, None
            for button in self._buttons or [{}]:
                pressed = {button["name"]: [button.get("value", "")]} if "name" in button else {}
                url = urljoin(form.url, button.get("formaction", "")).partition("#")[0]
                named = tuple(f"{name}={value}" for name, [value] in pressed.items())
                self.requests.append(Request(form.method, url, form.fields | pressed, named))

    def _add_field(self, tag, name, kind, attrs):
        values = self._form.fields.setdefault(name, [])
        self._open = None if tag == "input" else name
        if kind in ("checkbox", "radio"):
            if "checked" in attrs or ("required" in attrs and not values):
                values[:] = [*(values if kind == "checkbox" else ()), attrs.get("value", "on")]
        elif tag != "select":
            needed = attrs.get("min", "1") if kind == "number" else "Some words"
            usual = self._typed.get(name.rpartition("-")[2], needed if "required" in attrs else "")
            values.append(attrs.get("value") or usual)
