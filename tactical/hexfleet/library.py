"""Hex fleet's classes in the library."""

from collections.abc import Iterator

from rules.entries import Entry
from rules.figures.files import read_figures, written
from rules.hexfleet.profiles import STANDARD_CLASS, built_in_classes, class_name
from rules.hexfleet.state import Profile
from rules.phrases import LANGUAGES, message, say
from tactical.library.cards import named
from tactical.library.shelf import Figures, Line, Shelf, Shipped
from tactical.typed import said


class HexFleetShelf(Shelf):
    profile_type = Profile
    phrases = "hexfleet.field"
    has_aliases = False
    worded = (
        *("banks", "phaser_cost", "phaser_range", "phaser_damage"),
        *("tubes", "torpedo_cost", "torpedo_range", "torpedo_damage"),
    )

    def read(self, entry: Entry) -> Profile:
        return read_figures(Profile, entry, built_in_classes()[STANDARD_CLASS])

    def shipped(self) -> Iterator[Shipped]:
        for key, each in built_in_classes().items():
            names = {code: say(class_name(key), code).capitalize() for code in LANGUAGES}
            yield Shipped(key, names, each)

    def blank(self) -> Figures:
        return written(built_in_classes()[STANDARD_CLASS])

    def lines(self, figures: Figures) -> Iterator[Line]:
        if banks := figures["banks"]:
            yield _label("phasers"), _weapons(len(banks), figures["phaser"])
            yield _label("banks"), named("hexfleet.side", banks)
        if figures["tubes"]:
            yield _label("torpedoes"), _weapons(figures["tubes"], figures["torpedo"])


def _label(key: str) -> str:
    return said(message(f"hexfleet.field.{key}"))


def _weapons(count: int, weapon: Figures) -> str:
    return said(message("hexfleet.status.weapon", count=count, **weapon))
