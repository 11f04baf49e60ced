"""A GM's library: the shipped classes and units, with the GM's own laid over them."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import msgspec
from django.utils.text import slugify

from gm_portal.accounts.models import User
from rules.army import profiles as army
from rules.army.samples import sample_units
from rules.entries import Entry
from rules.figures.files import read_figures, written
from rules.gothic import profiles as gothic
from rules.hexfleet import profiles as hexfleet
from rules.phrases import LANGUAGES, message, say
from rules.problems import Problem, Refused, fault
from tactical.models import OwnProfile

Figures = dict[str, Any]

_READERS: dict[str, Callable[[Entry], Any]] = {
    "gothic": lambda entry: gothic.read_class("", entry),
    "hexfleet": lambda entry: read_figures(
        hexfleet.Profile, entry, hexfleet.built_in_classes()[hexfleet.STANDARD_CLASS]
    ),
    "army": lambda entry: read_figures(army.Profile, entry),
}
GAMES = tuple(_READERS)


@dataclass(frozen=True, kw_only=True)
class Profile:
    """A class or a unit. Its ``key`` lasts as long as it does, and is safe in an address."""

    ruleset_key: str
    key: str
    name: str
    """In the reader's language, if it is shipped."""
    figures: Figures
    """As a game file writes them: a class under ``setup.classes``, or an army unit's keys."""
    aliases: tuple[str, ...] = ()
    origin: Literal["shipped", "changed", "own", "imported"] = "shipped"
    shipped_as: str = ""
    """What game files call the shipped class or sample. It is empty for the GM's own."""
    translations: tuple[str, ...] = ()
    """A shipped profile's names in every language."""
    faction: str = ""
    notes: str = ""

    @cached_property
    def faults(self) -> list[Problem]:
        return faults_of(self.ruleset_key, self.figures)

    @property
    def is_complete(self) -> bool:
        """Whether it can be fielded. An import may leave figures for the GM to fill in."""
        return not self.faults

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.name, *self.translations, *self.aliases)))

    def is_called(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, (self.name, *self.translations))


def profiles_of(user: User | None, ruleset_key: str, language: str) -> list[Profile]:
    """The user's own profiles by name, then the shipped ones as the user has changed them.

    With no user, only the shipped ones.
    """
    shipped = {each.key: each for each in _SHIPPED[ruleset_key](language)}
    rows = OwnProfile.objects.filter(owner=user, ruleset_key=ruleset_key) if user else ()
    own = []
    for row in sorted(rows, key=lambda row: row.name.casefold()):
        profile = shipped.get(row.replaces) or Profile(
            ruleset_key=ruleset_key, key=str(row.pk), name=row.name, figures={}
        )
        profile = replace(profile, figures=row.figures, aliases=tuple(row.aliases), notes=row.notes)
        if profile.shipped_as:
            shipped[profile.key] = replace(profile, origin="changed")
        else:
            own.append(replace(profile, origin="imported" if row.is_imported else "own"))
    return [*own, *shipped.values()]


def faults_of(ruleset_key: str, figures: Figures) -> list[Problem]:
    """What the game's own reader finds, and every null, for which a reader might guess."""
    entry = Entry(figures)
    _READERS[ruleset_key](entry)
    found = {place: fault("entry.missing", place=place) for place in _nulls(figures, "")}
    for problem in entry.problems:
        found.setdefault(problem.place, problem)
    return list(found.values())


def check_figures(ruleset_key: str, figures: Figures) -> None:
    """Raise ``Refused`` for figures from outside that have a fault or an unknown key."""
    problems = faults_of(ruleset_key, figures)
    # A Gothic class may hold these in a game file, but here they stand beside its figures.
    problems += (
        fault("entry.unknown_key", place=key, key=key, options=(f"../{key}",))
        for key in ("aliases", "notes")
        if key in figures
    )
    if problems:
        raise Refused(problems)
    entry = Entry(figures)
    _READERS[ruleset_key](entry)
    entry.finish()


def tidied(ruleset_key: str, figures: Figures) -> Figures:
    """Sound figures as the rules read them, with every default filled in."""
    read = _READERS[ruleset_key](Entry(figures))
    return written(read) if ruleset_key == "army" else _plain_figures(read)


def _nulls(value: object, place: str) -> Iterator[str]:
    if value is None:
        yield place.removeprefix(".")
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _nulls(inner, f"{place}.{key}")


def _plain_figures(profile: msgspec.Struct) -> Figures:
    """A ship class of the rules as plain data, without its names."""
    figures: Figures = json.loads(msgspec.json.encode(profile), parse_float=_tidy_number)
    return {key: value for key, value in figures.items() if key not in ("name", "aliases")}


def _tidy_number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _gothic_classes(language: str) -> Iterator[Profile]:
    for each in gothic.built_in_classes():
        yield Profile(
            ruleset_key="gothic",
            key=slugify(each.name),
            name=each.name,
            figures=_plain_figures(each),
            aliases=each.aliases,
            shipped_as=each.name,
        )


def _hexfleet_classes(language: str) -> Iterator[Profile]:
    for key, each in hexfleet.built_in_classes().items():
        names = {code: say(hexfleet.class_name(key), code).capitalize() for code in LANGUAGES}
        yield Profile(
            ruleset_key="hexfleet",
            key=key,
            name=names[language],
            figures=_plain_figures(each),
            shipped_as=key,
            translations=tuple(names.values()),
        )


def _army_samples(language: str) -> Iterator[Profile]:
    for key, each in sample_units().items():
        yield Profile(
            ruleset_key="army",
            key=key,
            name=each.names[language],
            figures=written(each.profile),
            aliases=each.aliases,
            shipped_as=key,
            translations=tuple(each.names.values()),
            faction=say(message(f"army.faction.{each.faction}"), language),
        )


_SHIPPED = {"gothic": _gothic_classes, "hexfleet": _hexfleet_classes, "army": _army_samples}
