"""The sample units that come with the portal. The figures are ours, not the source's."""

from functools import cache
from importlib.resources import files

from msgspec import Struct

from rules.army.profiles import Profile
from rules.entries import Entry
from rules.figures.files import read_figures
from rules.files.plain_data import load
from rules.phrases import LANGUAGES


class Sample(Struct, frozen=True):
    """``names`` is by language. The phrase ``army.faction.FACTION`` names the faction."""

    faction: str
    names: dict[str, str]
    aliases: tuple[str, ...]
    profile: Profile

    @property
    def spellings(self) -> tuple[str, ...]:
        """Its names in every language, then its nicknames."""
        return tuple(dict.fromkeys((*self.names.values(), *self.aliases)))


@cache
def sample_units() -> dict[str, Sample]:
    """Every sample by its key, faction by faction."""
    root = Entry(load((files("rules.army") / "profiles.yaml").read_bytes()).value)
    samples = {
        key: Sample(
            faction,
            {language: entry["name"][language].text() for language in LANGUAGES},
            entry["aliases"].texts(),
            read_figures(Profile, entry),
        )
        for faction, units in root["samples"].named(limit=100)
        for key, entry in units.named(limit=100)
    }
    root.finish()
    return samples
