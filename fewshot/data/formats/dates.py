"""A column of dates, as hospitals export them. The order of day and month follows from the whole column."""

import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser

from fewshot.errors import FewshotError

_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_NUMERIC = re.compile(r"(\d{1,4})[-/.] ?(\d{1,2})[-/.] ?(\d{1,4})(?:[ T,:]+(.*))?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:[ T]?(\d\d)(\d\d)(\d\d)?(?:\.\d+)?)? ?([+-]\d{4}|Z)?")  # HL7's
_SAS = re.compile(r"(\d{1,2})([A-Za-z]{3})(\d{4}|\d\d)(?::(.*))?")  # 05JAN2021:14:30:00
_ORACLE_TIME = re.compile(r"(?<= )(\d\d)\.(\d\d)\.(\d\d)")  # 05-JAN-21 02.30.00.000000 PM
_EXCEL_SERIAL = re.compile(r"\d{5}(?:\.\d+)?")  # days since its epoch
_EXCEL_EPOCH = datetime(1899, 12, 30)
_UNLIKE_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


def parse_dates(cells: Mapping[str, str], order: str | None = None) -> dict[str, datetime]:
    """The time that each cell stands for. No message quotes a date, since a date can identify a patient.

    Args:
        cells: Each distinct cell of the column, and the first place where it stands.
        order: dmy, mdy or ymd, for dates such as 03/04/21. None takes the one order in which all can be read.
    """
    orders = [order] if order else list(_ORDERS)
    readings: dict[str, dict[str, datetime]] = {name: {} for name in orders}
    for cell, where in cells.items():
        times = _times(cell, orders)
        if not times:
            expected = f"a date with the {_ORDERS[order]}" if order else "a whole date"
            raise FewshotError(f"{where} does not hold {expected}; write it as in 2021-03-31 or 2021-03-31 14:30.")
        if readings.keys().isdisjoint(times):
            raise FewshotError(
                f"{where} has its date with the {_ORDERS[next(iter(times))]}, but earlier dates have the "
                f"{_ORDERS[next(iter(readings))]}; export all in one form, such as 2021-03-31."
            )
        readings = {name: reading for name, reading in readings.items() if name in times}
        for name, reading in readings.items():
            reading[cell] = times[name]

    first, *others = readings.values()
    if any(other != first for other in others):
        ways = " or with the ".join(_ORDERS[name] for name in readings)
        keys = " or ".join(f"date_order={name}" for name in readings)
        raise FewshotError(f"The dates are ambiguous: all can be read with the {ways}; say which with {keys}.")
    return first


def _times(cell: str, orders: list[str]) -> dict[str, datetime]:
    """The cell's time, in each order in which it is a date."""
    spellings = {order: _unambiguous(cell, order) for order in orders}
    times = {spelling: _parse(spelling) for spelling in set(spellings.values()) if spelling}
    return {order: time for order, spelling in spellings.items() if (time := times.get(spelling))}


def _unambiguous(cell: str, order: str) -> str:
    """The cell in a form that dateutil reads in one way only; empty if it is no date in this order."""
    cell = _ORACLE_TIME.sub(r"\1:\2:\3", cell)
    if _EXCEL_SERIAL.fullmatch(cell):
        return (_EXCEL_EPOCH + timedelta(days=float(cell))).isoformat()
    if compact := _COMPACT.fullmatch(cell):
        return "{}-{}-{} {}:{}:{}".format(*compact.groups("00")) + (compact[7] or "")
    if sas := _SAS.fullmatch(cell):
        return "{}-{}-{} {}".format(*sas.groups(""))
    numeric = _NUMERIC.fullmatch(cell)
    if not numeric:
        return cell if re.search("[A-Za-z]{3}", cell) else ""  # a month in words
    fields = dict(zip("ymd" if len(numeric[1]) == 4 else order, numeric.groups(), strict=False))
    if len(fields["y"]) not in (2, 4) or len(fields["d"]) > 2 or int(fields["m"]) > 12:
        return ""
    year = fields["y"] if len(fields["y"]) == 4 else parser.parserinfo().convertyear(int(fields["y"]))
    return f"{year}-{fields['m']}-{fields['d']} {numeric[4] or ''}"


def _parse(spelling: str) -> datetime | None:
    with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):  # of zones' names, such as EST
        # dateutil fills a missing day or year from a default, so only a whole date is the same under two.
        time, again = (parser.parse(spelling, default=default) for default in _UNLIKE_DEFAULTS)
        if time == again:
            return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    return None
