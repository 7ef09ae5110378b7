from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewshot.data.formats.dates import parse_dates
from fewshot.errors import FewshotError


def parsed(*cells, order=None):
    return list(parse_dates({cell: f"note {n}" for n, cell in enumerate(cells, 1)}, order).values())


@pytest.mark.parametrize(
    "cell",
    [
        "2021-03-14 14:30",
        "2021-03-14T14:30:00.000",
        "2021-03-14 14:30:00.0000000",
        "2021-03-14T09:30:00-05:00",
        "2021/03/14 14:30 EST",
        "202103141430",
        "20210314153000+0100",
        "14.03.2021 14:30",
        "3/14/21 2:30 PM",
        "14MAR2021:14:30:00",
        "14-MAR-21 02.30.00.000000000 PM",
        "Sun, March 14, 2021 2:30pm",
    ],
)
def test_exports(cell):
    assert parsed(cell) == [datetime(2021, 3, 14, 14, 30)]


@pytest.mark.parametrize("cell", ["20210304", "2021-03-04", "04-Mar-21", "44259"])
def test_days_that_need_no_order(cell):
    assert parsed(cell) == [datetime(2021, 3, 4)]


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y-%m-%d", "%d %b %Y"])
@given(st.dates(date(1900, 1, 1), date(2210, 1, 1)))
def test_one_telling_date_settles_the_column(form, day):
    assert parsed(day.strftime(form), date(1899, 1, 13).strftime(form))[0].date() == day


@pytest.mark.parametrize(("order", "day"), [("dmy", (2005, 4, 3)), ("mdy", (2005, 3, 4)), ("ymd", (2003, 4, 5))])
def test_the_user_can_say_the_order(order, day):
    assert parsed("03/04/05", order=order) == [datetime(*day)]


@pytest.mark.parametrize(
    ("cells", "order", "message"),
    [
        (["03/04/2021", "05/05/2021"], None, "with the day first or with the month first"),
        (["21-03-14"], None, "with the day first or with the year first"),
        (["13/04/2021", "04/14/2021"], None, "note 2 has its date with the month first, but earlier"),
        (["13/04/2021"], "mdy", "note 1 does not hold a date with the month first"),
        *(([cell], None, "whole date") for cell in ("2021-02-30", "2021-13-01", "20211301", "March 2021", "7", "soon")),
    ],
)
def test_refusals_name_the_cause_and_no_date(cells, order, message):
    with pytest.raises(FewshotError, match=message) as refusal:
        parsed(*cells, order=order)
    assert cells[-1] not in str(refusal.value)
