"""The lines that forums and chats put around a post, in English, Russian and Polish."""

import re
from functools import cache

_LONGEST = 200


@cache
def compiled(source: str) -> re.Pattern[str]:
    """On first use: the patterns with a date would take a third of every command's start."""
    return re.compile(source, re.IGNORECASE)


_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен"
    r"|окт|ноя|дек|sty|lut|kwi|maj|cze|lip|sie|wrz|paź|lis|gru)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|аря|раля|та?|еля|я|уста|тября|ября|бря|абря"
    r"|cznia|ego|ca|etnia|a|rwca|rpnia|eśnia|dziernika|topada|dnia)?\.?"
)
_DAY_NAME = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|yesterday|сегодня|вчера|dziś|dzisiaj"
    r"|wczoraj|poniedziałek|wtorek|środa|czwartek|piątek|sobota|niedziela"
    r"|понедельник|вторник|среда|четверг|пятница|суббота|воскресенье)"
)
TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?"
_DAY = (
    rf"(?:\d{{1,2}}[./-]\d{{1,2}}[./-](?:\d{{4}}|\d\d)|\d{{4}}-\d\d-\d\d|{_DAY_NAME}"
    rf"|(?:\d{{1,2}} {_MONTH}|{_MONTH} \d{{1,2}})(?:,? \d{{4}}(?: [гr]\.)?)?"
    rf"|{_MONTH} ['’]?\d{{2,4}})"
)
_AGO = (
    r"(?:(?:less than )?(?:\w{1,8} )?(?:second|minute|hour|day|week|month|year|moment)s? ago"
    r"|just now|только что|przed chwilą|(?:менее|меньше) (?:1 )?минуты назад"
    r"|mniej niż (?:1 )?minut\w temu"
    r"|(?:\d{1,2} |(?:одн|дв|тр|четыр|пят)\w{1,2} )?(?:секунд|минут|час|дн|день|недел)\w{0,2} назад"
    r"|(?:\d{1,2} )?(?:sekund|minut|godzin|dni|dzień|chwil)\w? temu)"
)
_WEEKDAY = (
    r"\b(?:mon|tue|wed|thu|fri|sat|sun|пн|вт|ср|чт|пт|сб|вс|pn|pon|wt|śr|czw|pt|sob|so|ndz|nd)\.?"
)
DATE = rf"(?:(?:{_WEEKDAY},? )?{_DAY},? (?:at |в |o )?{TIME}|{_DAY}|{_AGO})"

DATE_LINE = (
    rf"(?:{DATE}|\d{{1,2}}(?:[mhd]|mon| ?(?:мин|ч|дн?|min|godz)\.?))"
    r"(?: \((?:this post was|ten post był|последний раз|сообщение последний).*)?"
)
PROFILE_LABEL = (
    r"posts|threads|joined|messages|reaction score|points|location|reputation|contact|age|gender"
    r"|has thanked|been thanked|posty|liczba postów|liczba wątków|wątki|dołączył\S*|rejestracja"
    r"|lokalizacja|kontakt|reputacja|сообщени[яй]|темы?|зарегистрирован\w?|регистрация|откуда"
    r"|репутация|реакции|баллы|контактная информация|благодарил \(а\)|поблагодарили"
)
PROFILE_FIELD = rf"(?:{PROFILE_LABEL})(?::.*|\s+(?:-?\d[\d ,.]*|{DATE}))?"
RANK = (
    r"(?:(?:new|active|well-known|junior|senior) )?member|administrator|moderator|regular|leader"
    r"|newbie|site admin|użytkownik|новичок|участник|пользователь|администратор|модератор"
)
BADGE = (
    r"staff member|thread starter|op|bot|app|автор темы|команда форума|user avatar"
    r"|awatar użytkownika|аватара? пользователя|online|offline|[*★☆]+|new|новое|add bookmark"
    r"|image|изображение|obraz"
)
_BUTTON = (
    r"(?:reply|quote|\+ ?quote|multi-quote|report|like|share|edit|delete|find|pm|email|website|rate"
    r"|odpowiedz|cytuj|zgłoś|szukaj|lubię to|pw|ответить|ответ|цитата|цитировать|пожаловаться"
    r"|жалоба|нравится|мне нравится|поделиться|поиск|найти|редактировать|удалить"
    r"|показать список оценивших)"
)
BUTTONS = rf"{_BUTTON}(?:[ \t·|]*{_BUTTON})*(?: ?\d+)?"
PAGE_END = (
    r"top|na górę|вернуться к началу|post reply|quick reply|szybka odpowiedź|быстрый ответ"
    r"|(?:suggested|related|new & unread) topics|you must log in or register to reply here\."
    r"|« next oldest.*|powered by .*|message [#@]\S+"
    r"|написать (?:в )?[#@]\S+|napisz (?:na|do) [#@]\S+"
)
EDIT_NOTICE = (
    r"(?:last edited|ostatnio zmieniony|ostatnia edycja|последний раз редактировалось"
    r"|последнее редактирование)\b.*\d.*"
)
CODE_CAPTION = r"(?:code|kod|код): ?(?:select all|zaznacz cały|выделить вс[её])?"
NOTICE = (
    r"re: .*|(?:reactions|реакции|reakcje): .*|.{1,100} likes? this\.?"
    r"|\d+ (?:likes?|repl(?:y|ies)|ответ\w*|симпати\w+|odpowied\w+|polubie\w+)"
    r"|\d+ (?:days?|months?) later|add reaction|click to react"
    rf"|\[{TIME}\]|{DATE}|{EDIT_NOTICE}"
)
STAMP = rf"\[{TIME}\]"
REACTION = r"\d{1,3}|(?::\w+:|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]+) ?\d*"
EDITED = r" ?\((?:edited|изменено|edytowane|ред\.)\)$"


def matching(line: str, *patterns: str) -> re.Match[str] | None:
    """Match a whole line. Long lines are never parts of the page, which also bounds the work."""
    if len(line) <= _LONGEST:
        for pattern in patterns:
            if match := compiled(pattern).fullmatch(line.strip()):
                return match
    return None
