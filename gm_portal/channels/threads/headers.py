"""Find where posts start on a copied page, by the layout of each kind of forum."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gm_portal.channels.threads import forum_lines
from gm_portal.channels.threads.forum_lines import DATE, DATE_LINE, TIME, matching
from gm_portal.channels.threads.names import LABEL, MAX_NAME, Names

_PROFILE_LINES = 25
_NAME = rf"(?P<name>\S.{{0,{MAX_NAME}}}?)"
_PHPBB = (
    r"(?:(?:unread |nieprzeczytany )?post ?)?(?:by |autor: ?|przez |(?:непрочитанное )?сообщение ?)"
    rf"{_NAME} ?» (?:.*\d.*|{DATE})"
)
_PHPBB_ON_PHONE = rf"(?:(?:unread |nieprzeczytany )?post|(?:непрочитанное )?сообщение) ?{DATE}"
_PRINTED_DATE = rf"(?:posted|wysłany|добавлено|)?: {DATE}"
_PRINTED_AUTHOR = rf"(?:by |autor: ?|przez )?{_NAME}"
_MYBB_PRINTED = rf".+ - {_NAME} - \d{{1,4}}[./-]\d\d?[./-]\d{{2,4}}"
_POST_NUMBER = rf"(?P<before>{DATE} ?)?#\d{{1,3}}(?:[,. ]?\d{{3}})?(?P<after> ?{DATE}.*)?"
_PRESENCE = rf"{_NAME} (?:offline|online|away|не в сети|в сети|оффлайн|онлайн)"
_DISCOURSE = rf"post by {_NAME} (?:on )?{DATE}"
_DISCORD = rf"{_NAME} ?— ?(?:{DATE}|{TIME})"
_VK = rf"(?P<name>[^\W\d][^:]{{1,{MAX_NAME}}}?) ?(?=.*(?:в {TIME}|назад|только что)$){DATE}"
_TELEGRAM = rf"{_NAME}, \[{DATE}\]"
_SENDER = rf"(?:from|od|nadawca|от|от кого|отправитель): {_NAME}"
_ENVELOPE = (
    r"(?:sent|subject|date|recipient|wysłan[oay]|temat|odbiorca"
    r"|отправлено|тема|кому|получатель): .*"
)
_RECIPIENT = r"(?:to|do): .*"


@dataclass(frozen=True)
class Header:
    """Lines ``start`` up to ``end`` introduce a post. In a log, ``rest`` is its first line.

    ``may_be_signed`` is for the layouts that show a signature with nothing to mark it.
    """

    start: int
    end: int
    author: str | None
    rest: str = ""
    may_be_signed: bool = False


def page_headers(lines: list[str], names: Names) -> list[Header]:
    """The headers of the one layout that fits. ``lines`` holds no blank line."""
    for layout in (_phpbb, _numbered, _phpbb_on_phone):
        if headers := list(layout(lines, names)):
            return headers
    layouts: tuple[Callable[[list[str], Names], Iterator[Header]], ...] = (
        _printed,
        _discourse,
        _chat,
        _private_message,
        _name_above_date,
    )
    return max((list(layout(lines, names)) for layout in layouts), key=len)


def _phpbb(lines: list[str], names: Names) -> Iterator[Header]:
    floor = 0
    for at, line in enumerate(lines):
        if match := matching(line, _PHPBB):
            above = range(at - 1, max(floor, at - _PROFILE_LINES) - 1, -1)
            start = next((i for i in above if starts_profile(lines, i, match["name"])), at)
            yield Header(start, at + 1, match["name"], may_be_signed=True)
            floor = at + 1


def _phpbb_on_phone(lines: list[str], names: Names) -> Iterator[Header]:
    """A name, perhaps a rank, the subject, then a date with no name beside it."""
    floor = 0
    for at, line in enumerate(lines):
        if at >= floor + 2 and matching(line, _PHPBB_ON_PHONE):
            start = at - 2
            has_rank = _has(lines, start, forum_lines.RANK) or (
                _has(lines, start - 2, forum_lines.PAGE_END)
                and not _has(lines, start - 1, forum_lines.BADGE)
            )
            start -= start > floor and has_rank
            floor = at + 1
            yield Header(start, floor, lines[start][:MAX_NAME], may_be_signed=True)


def _printed(lines: list[str], names: Names) -> Iterator[Header]:
    """The printable versions: MyBB's header is one line, and phpBB's is three."""
    floor = 0
    for at, line in enumerate(lines):
        if at >= floor and (match := matching(line, _MYBB_PRINTED)):
            floor = at + 1
            yield Header(at, floor, match["name"])
        elif (
            floor < at < len(lines) - 1
            and matching(line, _PRINTED_DATE)
            and (match := matching(lines[at + 1], _PRINTED_AUTHOR))
        ):
            floor = at + 2
            yield Header(at - 1, floor, match["name"])


def starts_profile(lines: list[str], at: int, author: str) -> bool:
    return lines[at] == author and any(
        matching(line, forum_lines.PROFILE_FIELD) for line in lines[at + 1 : at + 6]
    )


def _numbered(lines: list[str], names: Names) -> Iterator[Header]:
    """MyBB and XenForo: a name, a title, a profile, then the date beside the post's number."""
    floor = 0
    for at, line in enumerate(lines):
        number = matching(line, _POST_NUMBER)
        if not number:
            continue
        dated = number["before"] or number["after"]
        below = not dated and _has(lines, at + 1, DATE_LINE)
        if dated or below or any(_has(lines, i, DATE_LINE) for i in range(max(floor, at - 4), at)):
            start, author = _profile_above(lines, at, max(floor, at - _PROFILE_LINES), names)
            floor = at + 1 + below
            yield Header(start, floor, author, may_be_signed=True)


def _profile_above(lines: list[str], at: int, floor: int, names: Names) -> tuple[int, str | None]:
    for index in range(at - 1, floor - 1, -1):
        if match := matching(lines[index], _PRESENCE):
            return index, match["name"]
    details = (DATE_LINE, forum_lines.PROFILE_FIELD, forum_lines.BADGE)
    title = at - 1
    while title >= floor and (
        _has(lines, title, *details) or _has(lines, title - 1, forum_lines.PROFILE_LABEL)
    ):
        title -= 1
    if title < floor:
        return at, None
    untitled = title == floor or _has(lines, title - 1, forum_lines.BUTTONS, forum_lines.NOTICE)
    start = title if untitled or names.seats(lines[title]) else title - 1
    while start > floor and _has(lines, start, forum_lines.RANK, forum_lines.BADGE):
        start -= 1
    author = lines[start]
    # An avatar is copied as the name again, or as its first letter.
    if start > floor and lines[start - 1] in (author, author[0].upper()):
        start -= 1
    return start, author[:MAX_NAME]


def _discourse(lines: list[str], names: Names) -> Iterator[Header]:
    floor = 0
    for at, line in enumerate(lines):
        if at >= floor and (match := matching(line, _DISCOURSE)):
            date = next((i for i in range(at + 1, at + 7) if _has(lines, i, DATE_LINE)), at)
            floor = date + 1
            yield Header(at, floor, match["name"])


def _chat(lines: list[str], names: Names) -> Iterator[Header]:
    """Messengers: the name and the time share a line, which Discord's page breaks at the dash."""
    floor = 0
    for at, line in enumerate(lines):
        dash = at + 1 + _has(lines, at + 1, forum_lines.BADGE)
        below = lines[dash] if dash < len(lines) else ""
        end = dash + (2 if below == "—" else 1 if below.startswith("—") else 0)
        match = matching(" ".join([line, *lines[dash:end]]), _DISCORD) if end > dash else None
        if not match:
            end, match = at + 1, matching(line, _DISCORD, _VK, _TELEGRAM)
        if at < floor or not match or matching(line, DATE_LINE, forum_lines.NOTICE):
            continue
        if not names.is_unit(match["name"]) or names.seats(match["name"]):
            start = at - 1 if at > floor and lines[at - 1] == match["name"] else at
            floor = end
            yield Header(start, floor, match["name"])


def _private_message(lines: list[str], names: Names) -> Iterator[Header]:
    floor = 0
    for at, line in enumerate(lines):
        match = matching(line, _SENDER)
        if match and at >= floor:
            start, end = at, at + 1
            while start > max(floor, at - 4) and _has(lines, start - 1, _ENVELOPE):
                start -= 1
            while end < at + 5 and _has(lines, end, _ENVELOPE, _RECIPIENT):
                end += 1
            dated = any(matching(part, _ENVELOPE) for part in lines[start:end])
            if dated or names.seats(match["name"]):
                floor = end
                yield Header(start, end, match["name"])


def _name_above_date(lines: list[str], names: Names) -> Iterator[Header]:
    """Discourse and VK: a name, perhaps a full name and a title, then a date on its own line."""
    floor = 0
    for at, line in enumerate(lines):
        if at == floor or not matching(line, DATE_LINE):
            continue
        start = at - 1
        while start > floor and _has(
            lines, start, forum_lines.RANK, forum_lines.BADGE, forum_lines.REACTION
        ):
            start -= 1
        # The nickname stands above a full name, or above whom the post answers.
        if (
            start > floor
            and _has(lines, start - 2, forum_lines.BUTTONS, forum_lines.NOTICE)
            and names.seats(lines[start - 1])
        ):
            start -= 1
        author = lines[start]
        if names.seats(author) or _may_be_name(author, names):
            if start > floor and lines[start - 1] == author:
                start -= 1
            floor = at + 1
            yield Header(start, floor, author)


def _may_be_name(text: str, names: Names) -> bool:
    if len(text) > MAX_NAME or LABEL.match(text) or text.endswith((":", "↑", ".", "!", "?")):
        return False
    several_words = " " in text
    return not (several_words and names.may_be_order(text)) and not names.is_unit(text)


def _has(lines: list[str], at: int, *patterns: str) -> bool:
    return 0 <= at < len(lines) and bool(matching(lines[at], *patterns))
