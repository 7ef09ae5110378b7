"""Moves a date by some days, and spells it as it was spelt."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

Order = Literal["mdy", "dmy"]
_MONTH_NAMES = "January February March April May June July August September October November December"
_MONTHS = _MONTH_NAMES.split()  # the calendar module's follow the machine's locale
_NAME = "(?P<name>" + "|".join([*_MONTHS, "Sept", *(month[:3] for month in _MONTHS)]) + ")(?![a-z])"
_DAY = r"(?P<day>\d\d?)(?P<suffix>st|nd|rd|th)?(?!\d)"
_YEAR = r"['’]?(?P<year>\d{4}|\d\d)(?!\d)"
_GAP = r"(?:\.?,?\s{1,3}(?:of )?|[-/.]?)"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:T\d\d:\d\d(?::\d\d)?Z?)?",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<first>\d\d?)[-/. ](?P<second>\d\d?)[-/. ](?P<year>\d{4}|\d\d)",
        r"(?P<month>\d\d?)[-/](?P<year>\d{4})",
        r"(?P<first>\d\d?)/(?P<second>\d\d?)",
        rf"{_DAY}{_GAP}{_NAME}(?:{_GAP}{_YEAR})?",
        rf"{_NAME}{_GAP}(?:(?=\d{{4}}|['’]){_YEAR})",
        rf"{_NAME}(?:{_GAP}{_DAY}(?:(?!-\d\d?$){_GAP}{_YEAR})?)?",  # March 3-15 is a range, and has no year
    )
]
_NUMERIC = re.compile(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)")
_RANGE = re.compile(r"(\s+(?:to|through|and|[-–])\s+|(?<=\d)[-–](?=\d\d?/))")
_MID_MONTH = 15  # the day on which a date with none is taken to fall
_COMMON_YEAR = 2001


def usual_order(texts: Iterable[str]) -> Order:
    """Day first, if more of the dates can be read only that way than only month first."""
    lead = 0
    for text in texts:
        for first, _, second in _NUMERIC.findall(text):
            lead += (12 < int(first) <= 31) - (12 < int(second) <= 31)
    return "dmy" if lead > 0 else "mdy"


def year_of(spelling: str) -> int | None:
    """The year that a date states, if any."""
    match = _match(spelling)
    digits = match.groupdict().get("year") if match else None
    return int(digits) + (2000 if len(digits) == 2 else 0) if digits else None


def shift(spelling: str, days: int, order: Order, year: int | None = None) -> str | None:
    """A date, or a range of dates, `days` later; None if it cannot be parsed.

    Args:
        year: The one in which a date with no year falls, which decides whether February has 29 days.
    """
    parts: list[str] = _RANGE.split(spelling)
    for position in range(0, len(parts), 2):
        match = _match(parts[position])
        moved = match and _shift(match, days, order, year_of(parts[position]) or year or _COMMON_YEAR)
        if not moved:
            return None
        parts[position] = moved
    return "".join(parts)


def _match(spelling: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(spelling) for form in _FORMS)), None)


def _shift(match: re.Match[str], days: int, order: Order, year: int) -> str | None:
    group_of = {name: name for name, value in match.groupdict().items() if value}
    if "first" in group_of:
        first, second = int(match[group_of.pop("first")]), int(match[group_of.pop("second")])
        is_day_first = first > 12 or (order == "dmy" and second <= 12)
        group_of |= {"day": "first", "month": "second"} if is_day_first else {"month": "first", "day": "second"}
    fields = {field: match[group] for field, group in group_of.items()}
    month = int(fields["month"]) if "month" in fields else _month_number(fields["name"])
    try:
        moved = date(year, month, int(fields.get("day", _MID_MONTH))) + timedelta(days)
    except (ValueError, OverflowError):
        return None

    spelling = match[0]
    for field in sorted(fields, key=lambda field: -match.start(group_of[field])):
        start, end = match.span(group_of[field])
        spelling = spelling[:start] + _spell(field, moved, fields, match[0]) + spelling[end:]
    return spelling


def _month_number(name: str) -> int:
    return [month[:3] for month in _MONTHS].index(name[:3].title()) + 1


def _spell(field: str, moved: date, fields: dict[str, str], spelling: str) -> str:
    """One field of the new date, in the form of the old one's."""
    old = fields[field]
    if field == "year":
        return f"{moved.year:04}"[-len(old) :]
    if field == "name":
        is_whole = old.title() in _MONTHS and not (old.title() == "May" and re.search(r"\d-?may", spelling, re.I))
        return in_case_of(old, _MONTHS[moved.month - 1][: None if is_whole else 3])
    if field == "suffix":
        return in_case_of(old, "th" if 11 <= moved.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(moved.day % 10, "th"))
    numbers = [fields[name] for name in ("day", "month") if name in fields]
    is_in_prose = "name" in fields and " " in spelling
    is_padded = any(number[0] == "0" for number in numbers) or (not is_in_prose and min(map(len, numbers)) == 2)
    return f"{getattr(moved, field):0{2 if is_padded else 1}}"


def in_case_of(original: str, text: str) -> str:
    """`text` in upper or lower case, if `original` is all in one."""
    if original.isupper():
        return text.upper()
    return text.lower() if original.islower() else text
