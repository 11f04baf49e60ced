"""An order form's controls as HTML.

Django renders a template for each control and two for each option. An order form has thousands
of options, and is written anew after each change, so those were most of a player's wait.
"""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from django import forms
from django.utils.safestring import SafeString


class Control(forms.BoundField):
    """Writes selects, ticked lists and plain inputs as Django's own templates would."""

    def as_widget(
        self, widget: Any = None, attrs: dict[str, Any] | None = None, only_initial: bool = False
    ) -> SafeString:
        widget = widget or self.field.widget
        own = self.build_widget_attrs({"id": self.auto_id, **(attrs or {})}, widget)
        if type(widget) is forms.Select:
            options = _options(widget.choices, widget.format_value(self.value()))
            named = {"name": self.html_name, **widget.attrs, **own}
            return SafeString(f"<select{_attributes(named)}>{options}</select>")
        if type(widget) is forms.CheckboxSelectMultiple:
            groups = widget.get_context(self.html_name, self.value(), own)["widget"]["optgroups"]
            boxes = "".join(_box(box) for _name, group, _index in groups for box in group)
            return SafeString(f'<div id="{escape(self.auto_id)}">{boxes}</div>')
        if isinstance(widget, forms.widgets.Input):
            parts = widget.get_context(self.html_name, self.value(), own)["widget"]
            return SafeString(_input(parts))
        return super().as_widget(widget, attrs, only_initial)

    def as_field_group(self) -> SafeString:
        """Most fields are a label and a control. The rest take ``site/forms/field.html``."""
        is_ticked = self.use_fieldset or self.widget_type == "checkbox"
        if is_ticked or self.errors or self.help_text or not self.label:
            return super().as_field_group()
        label = f'<label for="{escape(self.id_for_label)}">{escape(str(self.label))}</label>'
        return SafeString(f'<div class="field">{label} {self}</div>')


def hidden_inputs(values: Iterable[tuple[str, str]]) -> SafeString:
    inputs = ({"type": "hidden", "name": name, "value": value} for name, value in values)
    return SafeString("".join(f"<input{_attributes(each)}>" for each in inputs))


def _options(choices: Iterable[tuple[Any, Any]], chosen: list[str]) -> str:
    written = []
    for value, label in choices:
        if isinstance(label, list | tuple):
            written.append(
                f'<optgroup label="{escape(value)}">{_options(label, chosen)}</optgroup>'
            )
        else:
            mark = " selected" if str(value) in chosen else ""
            written.append(
                f'<option value="{escape(str(value))}"{mark}>{escape(str(label))}</option>'
            )
    return "".join(written)


def _box(box: Mapping[str, Any]) -> str:
    words = escape(str(box["label"]))
    return f'<div><label for="{escape(box["attrs"]["id"])}">{_input(box)} {words}</label></div>'


def _input(parts: Mapping[str, Any]) -> str:
    named = {name: parts[name] for name in ("type", "name", "value")}
    return f"<input{_attributes(named | parts['attrs'])}>"


def _attributes(attributes: Mapping[str, object]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
