"""What a browser would post from a page."""

from html.parser import HTMLParser


class _Controls(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.data: dict[str, list[str]] = {}
        self._select: tuple[str | None, bool] = (None, False)
        self._textarea: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        name = None if "disabled" in attributes else attributes.get("name")
        if tag == "input" and name:
            is_box = attributes.get("type") in ("checkbox", "radio")
            if not is_box or "checked" in attributes:
                self._add(name, attributes.get("value", "on" if is_box else ""))
        elif tag == "select":
            self._select = (name, "multiple" in attributes)
        elif tag == "option" and (name := self._select[0]):
            is_multiple = self._select[1]
            if is_multiple and "selected" in attributes:
                self._add(name, attributes["value"])
            elif not is_multiple and ("selected" in attributes or name not in self.data):
                self.data[name] = [attributes["value"]]
        elif tag == "textarea":
            self._textarea = name

    def handle_data(self, data: str) -> None:
        if self._textarea:
            self._add(self._textarea, data.removeprefix("\n").replace("\n", "\r\n"))

    def handle_endtag(self, tag: str) -> None:
        self._textarea = None

    def _add(self, name: str, value: str) -> None:
        self.data.setdefault(name, []).append(value)


def controls_in(html: str) -> dict[str, list[str]]:
    """What the controls in some HTML would post, by name."""
    controls = _Controls()
    controls.feed(html)
    return controls.data
