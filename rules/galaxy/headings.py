"""Keeps the report free of empty sections without telling anyone that a secret step was taken."""

from collections.abc import Iterator, Sequence

from rules.events import EVERYONE, Audience, Event, event


def with_needed_headings(events: Sequence[Event]) -> Iterator[Event]:
    """A section with no public step gets a heading for each audience, and none for the public."""
    starts = [index for index, happening in enumerate(events) if happening.level == "heading"]
    yield from events[: starts[0] if starts else None]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        heading, *section = events[start:end]
        if any(each.audience == EVERYONE for each in section):
            yield heading
            yield from section
            continue
        audience: Audience = EVERYONE
        for happening in section:
            if happening.audience not in (EVERYONE, audience):
                audience = happening.audience
                yield event(
                    "galaxy.heading.private",
                    audience,
                    level="heading",
                    heading=heading.message,
                    faction=happening.seat or "",
                )
            yield happening
