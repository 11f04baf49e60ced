"""The form for one class or unit, of any game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from gm_portal.accounts.models import User
from gm_portal.playing.form_rows import FormData
from rules.entries import Entry
from rules.fields import Field
from tactical.library import changes
from tactical.library.editors import EDITORS
from tactical.library.profiles import Figures, Profile, faults_of, tidied
from tactical.typed import TypedForm, as_typed, next_row, rows_in, said, text_field

# With a sample's three names, these stay within the 20 aliases that a game file allows.
MAX_ALIASES = 16
MAX_NOTES = 20_000
_MOST_ROWS_SHOWN = 100


def typed_from(profile: Profile) -> FormData:
    words = {"name": profile.name, "aliases": ", ".join(profile.aliases), "notes": profile.notes}
    typed = as_typed(words | dict(_flattened(profile.figures)))
    for row in EDITORS[profile.ruleset_key].rows_of(profile.figures):
        typed |= as_typed(row, f"{next_row(typed, 'row')}-")
    return typed


def _flattened(figures: Figures, prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in figures.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}-")
        elif key != "weapons":
            yield prefix + key, value


class ProfileForm(TypedForm):
    """``profile`` is the one being edited, whose key is empty while it is new."""

    def __init__(self, typed: FormData, profile: Profile) -> None:
        super().__init__(typed)
        self.profile = profile
        self.editor = editor = EDITORS[profile.ruleset_key]
        if not profile.shipped_as:
            self.add(text_field("name", _("Name")))
        if editor.has_aliases:
            hint = _("Other names that players may write in posts, separated by commas.")
            self.add(text_field("aliases", _("Aliases")), hint=hint)
        self.add(text_field("notes", _("Your notes")), hint=_("Only you see them."))
        self.fields["notes"].widget = forms.Textarea({"rows": 4})
        self.sections = [
            (section, [self.add(field, owner=section.title) for field in section.fields])
            for section in editor.sections()
        ]
        self.row_section = editor.row_section()
        self.rows = []
        if self.row_section:
            for number, row in enumerate(rows_in(typed, "row")[:_MOST_ROWS_SHOWN], start=1):
                title = editor.row_title(number)
                fields = {each.key: self.add(each, row, title) for each in self.row_section.fields}
                self.rows.append((row, title, fields))

    @property
    def has_room(self) -> bool:
        return len(self.rows) < self.editor.max_rows

    def read(self, library: Sequence[Profile]) -> Profile | None:
        """The profile as typed; or None, with every fault marked."""
        name = self.profile.name if self.profile.shipped_as else self._read_name(library)
        aliases = self._read_aliases()
        notes = self.typed.get("notes", [""])[-1].replace("\r\n", "\n").strip()
        if len(notes) > MAX_NOTES:
            self.refuse(
                "notes", _("Keep the notes under %(limit)s characters.") % {"limit": MAX_NOTES}
            )
        figures = self._read_figures()
        if self.faults:
            return None
        return Profile(
            ruleset_key=self.profile.ruleset_key,
            key=self.profile.key,
            shipped_as=self.profile.shipped_as,
            name=name,
            aliases=aliases,
            figures=tidied(self.profile.ruleset_key, figures),
            notes=notes,
        )

    def save(self, user: User, library: Sequence[Profile]) -> Profile | None:
        """Store the profile as typed and give it with its key; or None, with every fault marked."""
        if not (self.profile.key or changes.has_room(user, self.profile.ruleset_key)):
            self.refuse("", changes.full_notice())
        edited = self.read(library)
        if edited is None:
            return None
        try:
            with transaction.atomic():
                return replace(edited, key=changes.keep(user, edited))
        except IntegrityError:
            # The first of a double click, or another tab, took the name after the library was read.
            self._refuse_taken(edited.name)
            return None

    def _refuse_taken(self, name: str) -> None:
        self.refuse("name", _("Your library already has “%(name)s”.") % {"name": name})

    def _read_text(self, field: str) -> str:
        entry = Entry(self.text(field))
        text = entry.text()
        self.report(entry.problems, {"": field})
        return text

    def _read_name(self, library: Sequence[Profile]) -> str:
        name = self._read_text("name")
        if any(each.key != self.profile.key and each.is_called(name) for each in library):
            self._refuse_taken(name)
        return name

    def _read_aliases(self) -> tuple[str, ...]:
        written = re.split(r"[,;]", self.text("aliases")) if self.editor.has_aliases else []
        entry = Entry(list(dict.fromkeys(filter(None, map(str.strip, written)))))
        aliases = entry.texts(limit=MAX_ALIASES)
        self.report(entry.problems, {"": "aliases"})
        return aliases

    def _read_figures(self) -> Figures:
        figures: Figures = {}
        fields_at = {}
        for section, _fields in self.sections:
            for field in section.fields:
                value = self._value(field, field.key)
                if value != "" or not field.key.startswith(self.editor.optional):
                    outer, _dash, key = field.key.rpartition("-")
                    holder = figures.setdefault(outer, {}) if outer else figures
                    holder[key] = None if value == "" else value
                    fields_at[field.key.replace("-", ".")] = field.key
        for row, values in self._filled_rows():
            places = self.editor.add_row(figures, values)
            fields_at |= {place: f"{row}-{key}" for place, key in places.items()}
        for problem in faults_of(self.profile.ruleset_key, figures):
            if problem.place == "weapons":
                self.refuse("", f"{_('Weapons')}: {said(problem.message)}")
            else:
                self.report([problem], fields_at)
        return figures

    def _filled_rows(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each row that is not blank, and whose unique field is sound."""
        fields = self.row_section.fields if self.row_section else ()
        taken = set()
        for row, _title, _fields in self.rows:
            values = {field.key: self._value(field, f"{row}-{field.key}") for field in fields}
            if not any(values.values()):
                continue
            if self.editor.unique_in_rows:
                field = f"{row}-{self.editor.unique_in_rows}"
                name = self._read_text(field)
                if name and name.casefold() in taken:
                    self.refuse(field, _("“%(name)s” is listed twice.") % {"name": name})
                taken.add(name.casefold())
                if field in self.errors:
                    continue
            yield row, values

    def _value(self, field: Field, name: str) -> str | list[str]:
        if field.kind == "choices":
            return [each for each in self.typed.get(name, ()) if each]
        return self.text(name)
