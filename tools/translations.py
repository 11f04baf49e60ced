"""Update and compile the packages' Russian and Polish catalogues, and list what is untranslated.

FILE.json maps English to its translations:

    {"Save": ["Сохранить", "Zapisz"],
     "a context::Turn": ["Поворот", "Zwrot"],
     "%(n)s ship": [["%(n)s корабль", "%(n)s корабля", "%(n)s кораблей"],
                    ["%(n)s okręt", "%(n)s okręty", "%(n)s okrętów"]]}
"""

import argparse
import json
import sys
from pathlib import Path

from babel.messages import Message

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools import catalogues

_Fill = dict[str, list[str | list[str]]]


def main(argv: list[str] | None = None) -> int:
    """Return 1 while any message is untranslated or faulty."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("labels", nargs="+", metavar="PACKAGE", choices=catalogues.PACKAGES)
    parser.add_argument("--fill", type=_read_fill, default={}, metavar="FILE.json")
    options = parser.parse_args(argv)
    faults = [line for label in options.labels for line in _update(label, options.fill)]
    print("\n".join(faults) or "Everything is translated.")
    return 1 if faults else 0


def _read_fill(name: str) -> _Fill:
    try:
        fill = json.loads(Path(name).read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{name}: {error}") from error
    if not isinstance(fill, dict):
        raise argparse.ArgumentTypeError(f"{name} must hold one JSON object")
    for english, pair in fill.items():
        if not isinstance(pair, list) or len(pair) != len(catalogues.LANGUAGES):
            raise argparse.ArgumentTypeError(f"{english!r} needs [Russian, Polish]")
    return fill


def _update(label: str, fill: _Fill) -> list[str]:
    faults = []
    for index, language in enumerate(catalogues.LANGUAGES):
        catalogue = catalogues.current(label, language)
        elsewhere = _translated_elsewhere(label, language)
        for message in list(catalogue)[1:]:
            key = catalogues.key(message)
            if key in fill:
                given = fill[key][index]
                message.string = given if isinstance(given, str) else tuple(given)
            if key in elsewhere:
                _compare(message, language, *elsewhere[key])
            if fault := catalogues.fault(message, language):
                plural = " (plural)" if message.pluralizable else ""
                faults.append(f"{label}: {json.dumps(key, ensure_ascii=False)}{plural}: {fault}")
        catalogues.save(label, language, catalogue)
    return list(dict.fromkeys(faults))


def _translated_elsewhere(label: str, language: str) -> dict[str, tuple[str, Message]]:
    return {
        key: (other, message)
        for other in catalogues.PACKAGES
        if other != label
        for key, message in catalogues.stored(other, language).items()
    }


def _compare(message: Message, language: str, other_label: str, other: Message) -> None:
    """Borrow another package's translation, or warn of a clash: Django keeps one for all."""
    if catalogues.fault(message, language) == "untranslated":
        message.string = other.string
    elif message.string != other.string:
        print(
            f"note: {other_label} translates {message.id!r} as {other.string!r}, and only one "
            "is shown. Add a context if the meanings differ."
        )


if __name__ == "__main__":
    raise SystemExit(main())
