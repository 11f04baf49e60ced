"""The choice of a file's encoding, and the words of a refusal, on every form with an upload."""

from django import forms
from django.utils.functional import lazy
from django.utils.translation import get_language, gettext_lazy
from msgspec.structs import replace

from rules.files.refusal import refusal
from rules.phrases import message, say
from rules.problems import Refused, with_place

ENCODINGS = {
    "windows-1251": "cyrillic",
    "koi8-r": "cyrillic",
    "cp866": "cyrillic",
    "windows-1250": "central",
    "iso-8859-2": "central",
    "windows-1252": "western",
}
"""Those that a visitor may name, with their letters. Some of Python's others are slow to decode."""

NO_FILE = gettext_lazy("No file was sent. Choose the file again, then press the button.")
CHOOSE_AGAIN = gettext_lazy("Choose the file again: this page has not kept it.")


def upload_faults(refused: Refused) -> list[str]:
    """Why an upload was refused, and that the browser has dropped it."""
    faults = []
    for problem in refused.problems:
        words = problem.message
        if words.code == "files.not_unicode":
            words = replace(words, code="files.not_unicode_on_form")
        faults.append(with_place(replace(problem, message=words), get_language()))
    return [*faults, str(CHOOSE_AGAIN)]


def _words(code: str, **values: str) -> str:
    return say(message(f"files.encoding.{code}", **values), get_language())


def _choices() -> list[tuple[str, str]]:
    named = [(name, _words(letters, name=name)) for name, letters in ENCODINGS.items()]
    return [("", _words("unicode")), *named]


def encoding_field() -> forms.ChoiceField:
    return forms.ChoiceField(label=lazy(_words, str)("label"), choices=_choices, required=False)


class EncodingForm(forms.Form):
    """The field alone, for a page that writes the rest of its form by hand."""

    encoding = encoding_field()

    def chosen(self) -> str:
        """The name for ``decode_text``. Raises ``Refused`` for one that was not offered."""
        if not self.is_valid():
            raise refusal("unknown_encoding", encoding=self.data["encoding"][:40])
        return str(self.cleaned_data["encoding"])
