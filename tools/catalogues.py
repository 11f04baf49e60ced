"""The gettext catalogues, built with Babel so that no gettext program is needed."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ("ru", "pl")
_TRANSLATED = {path.parent.name for path in ROOT.glob("*/locale")}
PACKAGES = ("gm_portal", *sorted(_TRANSLATED - {"gm_portal"}))
"""Each has its apps' templates and the folder of its name in templates/; the first has the rest."""

_PLURAL_FORMS = 3
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[.\d]*[sdfr]|\{[^{}\s]*\}|</?[a-z]+")
_HEADERS = ("Language", "Plural-Forms", "Content-Type")


class _Undated(Catalog):
    """Writes only the headers that gettext reads, so the same texts give the same bytes."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [header for header in super().mime_headers if header[0] in _HEADERS]


def po_path(label: str, language: str) -> Path:
    return ROOT / label / "locale" / language / "LC_MESSAGES" / "django.po"


def key(message: Message) -> str:
    """Name a message by its English singular, after "context::" when it has a context."""
    english = _forms(message.id)[0]
    return f"{message.context}::{english}" if message.context else english


def stored(label: str, language: str) -> dict[str, Message]:
    """Read the translated messages of a package's .po file."""
    path = po_path(label, language)
    if not path.exists():
        return {}
    catalogue = read_po(io.BytesIO(path.read_bytes()), locale=language)
    return {key(entry): entry for entry in catalogue if entry.id and all(_forms(entry.string))}


def current(label: str, language: str) -> Catalog:
    """List the messages that a package's source holds now, with their stored translations."""
    catalogue = _Undated(locale=language, fuzzy=False, header_comment="# Model-written.")
    for english, context in _extract(label):
        catalogue.add(english, context=context)
    known = stored(label, language)
    for message in catalogue:
        if key(message) in known:
            message.string = known[key(message)].string
        # Babel guesses these flags wrongly for plain per cent signs and braces.
        message.flags.clear()
    return catalogue


def fault(message: Message, language: str) -> str | None:
    """Say what is wrong with a message's translation, if anything."""
    english = _forms(message.id)
    forms = _forms(message.string)
    if not all(forms):
        return "untranslated"
    wanted = _PLURAL_FORMS if message.pluralizable else 1
    if len(forms) != wanted:
        return f"needs {wanted} form(s), has {len(forms)}"
    for index, form in enumerate(forms):
        # Polish keeps its first form for 1 alone; Russian uses it for 21 too.
        sources = english if (language, index) == ("pl", 0) else english[-1:]
        if all(_placeholders(form) != _placeholders(source) for source in sources):
            return f"placeholders differ in {form!r}"
        if "%(" in form and "%" in _PLACEHOLDER.sub("", form.replace("%%", "")):
            return f"a per cent sign must be doubled in {form!r}"
    return None


def save(label: str, language: str, catalogue: Catalog) -> None:
    """Write the .po and .mo files. A faulty translation is kept out of both."""
    path = po_path(label, language)
    if not catalogue and not path.exists():
        return
    for message in catalogue:
        if message.id and fault(message, language):
            message.string = ("",) * _PLURAL_FORMS if message.pluralizable else ""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as po_file:
        write_po(po_file, catalogue, width=100, no_location=True, sort_output=True)
    path.with_suffix(".mo").write_bytes(_compile(catalogue))


def is_compiled(label: str, language: str, catalogue: Catalog) -> bool:
    """Tell whether the package's .mo file holds just what `catalogue` does."""
    path = po_path(label, language).with_suffix(".mo")
    if not path.exists():
        return not catalogue
    return _contents(path.read_bytes()) == _contents(_compile(catalogue))


def _compile(catalogue: Catalog) -> bytes:
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def _contents(compiled: bytes) -> dict[str, tuple[str, ...]]:
    catalogue = read_mo(io.BytesIO(compiled))
    return {key(message): _forms(message.string) for message in catalogue if message.id}


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text.replace("%%", "")))


def _extract(label: str) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    for code in _sources(label):
        for _, english, _, context in extract("python", io.BytesIO(code.encode()), _KEYWORDS):
            yield english, context


def _sources(label: str) -> Iterator[str]:
    """Yield a package's modules, and its templates turned into gettext calls."""
    for module in sorted((ROOT / label).rglob("*.py")):
        code = module.read_text(encoding="utf-8")
        if "gettext" in code:
            yield code
    for template in sorted(_templates(label)):
        code = templatize(template.read_text(encoding="utf-8"), origin=str(template))
        # A template's indentation is not Python's.
        yield "\n".join(line.strip() for line in code.splitlines())


def _templates(label: str) -> Iterator[Path]:
    yield from (ROOT / label).glob("**/templates/**/*.*")
    for template in (ROOT / "templates").rglob("*.*"):
        folder = template.relative_to(ROOT / "templates").parts[0]
        if label == (folder if folder in PACKAGES else PACKAGES[0]):
            yield template
