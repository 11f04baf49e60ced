"""One draft in three views. Text, form and map each give typed orders, which give the others."""

from dataclasses import dataclass
from typing import Any

import msgspec

from gm_portal.playing.form_rows import FormData
from gm_portal.playing.order_forms import OrderForm
from gm_portal.site.game_pages import pages_of
from gm_portal.turns.storing import storable
from rules.posts import counts, read_back, read_orders, read_post
from rules.ruleset import AnyRuleset, Reading


@dataclass(frozen=True)
class Checked:
    """A draft as the rules read it. ``post`` is what to submit: the text, or else typed orders."""

    text: str
    post: object
    reading: Reading[Any]
    form: OrderForm[Any, Any] | None

    @property
    def has_form_errors(self) -> bool:
        return self.form is not None and bool(self.form.errors)


@dataclass(frozen=True)
class Sheet:
    """What one seat writes its orders on, in a game or in the sandbox."""

    ruleset: AnyRuleset
    view: Any
    seat: str
    language: str

    @property
    def form_class(self) -> type[OrderForm[Any, Any]] | None:
        return pages_of(self.ruleset.key).order_form

    def opened(self, text: str) -> Checked:
        """A stored draft. With no text, it is what the blank form would order."""
        if text.strip() or self.form_class is None:
            return self.from_text(text)
        return self._from_form(self.form_class.showing(self.view, None), "")

    def posted(self, data: FormData) -> Checked:
        """The draft in a posted order page, whose ``source`` names the view last changed."""
        text = text_in(data)
        source, action = sent_value(data, "source"), sent_value(data, "action")
        if action == "clear":
            return self.opened("")
        if action == "suggest" and self.form_class and self.form_class.offers_suggestion:
            commanded = self.ruleset.command(self.view)
            return self.from_orders(self.form_class.suggested(self.view, commanded), "")
        if source == "map":
            return self.from_orders(_decoded(sent_value(data, "orders")), text)
        if source == "form" and self.form_class:
            return self._from_form(self.form_class.posted(self.view, data), text)
        return self.from_text(text)

    def from_text(self, text: str) -> Checked:
        reading = read_post(self.ruleset, self.view, text)
        return Checked(text, text, reading, self._form_showing(reading.orders))

    def from_orders(self, data: object, text: str) -> Checked:
        """Typed orders take the place of the text, unless it says the same already."""
        reading = read_orders(self.ruleset, self.view, data)
        if reading.orders is None:
            return Checked(text, data, reading, self.from_text(text).form)
        form = self._form_showing(reading.orders)
        written = read_post(self.ruleset, self.view, text)
        if written.orders == reading.orders:
            return Checked(text, text, written, form)
        return self._worded(reading, form)

    def blank_orders(self) -> Any:
        form = self._form_showing(None)
        return form.orders() if form else None

    def _from_form(self, form: OrderForm[Any, Any], text: str) -> Checked:
        orders = form.orders()
        written = read_post(self.ruleset, self.view, text)
        if counts(written):
            meant = form.normalised(self.view, written.orders)
        else:
            meant = form.showing(self.view, written.orders).orders()
        if meant != orders and written.orders != orders:
            return self._worded(read_orders(self.ruleset, self.view, orders), form)
        if text.strip():
            return Checked(text, text, written, form)
        return Checked("", orders, read_orders(self.ruleset, self.view, orders), form)

    def _worded(self, reading: Reading[Any], form: OrderForm[Any, Any] | None) -> Checked:
        """Orders with their read-back as the text, at whose words any faults then point."""
        if reading.orders is None:
            return Checked("", None, reading, form)
        text = read_back(self.ruleset, self.view, reading.orders, self.language)
        if counts(reading):
            return Checked(text, reading.orders, reading, form)
        again = read_post(self.ruleset, self.view, text)
        if again.orders == reading.orders and not counts(again):
            return Checked(text, text, again, form)
        return Checked(text, reading.orders, reading, form)

    def _form_showing(self, orders: Any) -> OrderForm[Any, Any] | None:
        return self.form_class.showing(self.view, orders) if self.form_class else None


def sent_value(data: FormData, name: str) -> str:

    return (data.get(name) or [""])[-1]


def text_in(data: FormData, name: str = "text") -> str:
    """A posted text as the browser holds it, so that places in it are the same on both sides."""
    return storable(sent_value(data, name)).replace("\r\n", "\n")


def _decoded(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return None
