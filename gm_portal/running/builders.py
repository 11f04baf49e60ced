"""Lets a higher app offer its own set-up pages on the "new game" page."""

_URL_NAMES: dict[str, str] = {}


def register(ruleset_key: str, url_name: str) -> None:
    """Link to that route, which takes no arguments, with ``?ruleset=KEY`` added."""
    _URL_NAMES[ruleset_key] = url_name


def url_name_for(ruleset_key: str) -> str | None:
    return _URL_NAMES.get(ruleset_key)
