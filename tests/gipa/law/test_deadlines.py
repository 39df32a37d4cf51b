from datetime import date, timedelta
from functools import cache

import pytest

from gipa.law.acts import act_for
from gipa.law.days import Calendar
from gipa.law.report import report

# Weekday public holidays, written out so that nothing here comes from the code under test.
EVERYWHERE = {
    2025: "01-01 01-27 04-18 04-21 04-25 06-09 12-25 12-26",
    2026: "01-01 01-26 04-03 04-06 06-08 12-25 12-28",
    2027: "01-01 01-26 03-26 03-29 06-14 12-27 12-28",
    2028: "01-03 01-26 04-14 04-17 04-25",
}
LOCAL = {
    "nsw": "2025-10-06 2026-04-27 2026-10-05 2027-04-26 2027-10-04",
    "act": "2025-03-10 2025-06-02 2025-10-06 2026-03-09 2026-04-27 2026-06-01 2026-10-05 "
    "2027-03-08 2027-04-26 2027-05-31 2027-10-04 2028-03-13",
    "vic": "2025-03-10 2025-09-26 2025-11-04 2026-03-09 2026-09-25 2026-11-03 "
    "2027-03-08 2027-09-24 2027-11-02 2028-03-13",
}
CLOSEDOWNS = [
    ("2024-12-23", "2025-01-03"),
    ("2025-12-25", "2026-01-09"),
    ("2026-12-25", "2027-01-08"),
]
EVERY_DAY = [date(2025, 1, 1) + timedelta(days=n) for n in range(3 * 365)]


@cache
def is_shut(day, place):
    national = day.strftime("%m-%d") in EVERYWHERE[day.year]
    return day.isoweekday() > 5 or national or day.isoformat() in LOCAL[place]


@cache
def working_days_after(day, days):
    while days:
        day += timedelta(days=1)
        closed = any(first <= day.isoformat() <= last for first, last in CLOSEDOWNS)
        days -= not (closed or is_shut(day, "nsw"))
    return day


def days_after(day, days, place=None):
    for _ in range(days):
        day += timedelta(days=1)
    while place and is_shut(day, place):
        day += timedelta(days=1)
    return day


def dates(jurisdiction, received, extension=0, place=None):
    return report(Calendar(act_for(jurisdiction), place), received, extension)


def by_name(result):
    return {entry["name"]: date.fromisoformat(entry["date"]) for entry in result["deadlines"]}


@pytest.mark.parametrize("extension", [0, 10])
def test_nsw_agrees_with_a_day_by_day_count_from_2025_to_2027(extension):
    for day in EVERY_DAY:
        decision = working_days_after(day, 20 + extension)
        assert by_name(dates("nsw", day, extension)) == {
            "acknowledgement": working_days_after(day, 5),
            "decision": decision,
            "internal": working_days_after(decision, 20),
            "commissioner": working_days_after(decision, 40),
            "tribunal": working_days_after(decision, 40),
        }, day


@pytest.mark.parametrize(("place", "extension"), [("act", 0), ("act", 30), ("nsw", 0), ("vic", 0)])
def test_the_commonwealth_agrees_with_a_day_by_day_count_from_2025_to_2027(place, extension):
    for day in EVERY_DAY:
        decision = days_after(day, 30 + extension, place)
        assert by_name(dates("federal", day, extension, place)) == {
            "acknowledgement": days_after(day, 14, place),
            "decision": decision,
            "commissioner": days_after(decision, 60),
        }, day


@pytest.mark.parametrize(("extension", "days"), [(0, 30), (15, 46)])
def test_victoria_agrees_with_a_day_by_day_count_from_2025_to_2027(extension, days):
    for day in EVERY_DAY:
        decision = days_after(day, days, "vic")
        assert by_name(dates("vic", day, extension)) == {
            "acknowledgement": days_after(day, 21, "vic"),
            "decision": decision,
            "complaint": days_after(decision, 60),
        }, day


@pytest.mark.parametrize(
    ("jurisdiction", "received", "extension", "place", "due"),
    [
        ("nsw", "2026-12-14", 0, None, "2027-01-27"),
        ("nsw", "2027-03-22", 0, None, "2027-04-21"),
        ("nsw", "2027-03-22", 10, None, "2027-05-06"),
        ("nsw", "2027-07-19", 0, None, "2027-08-16"),
        ("nsw", "2027-02-01", 10, None, "2027-03-15"),
        ("federal", "2026-12-25", 0, None, "2027-01-25"),
        ("federal", "2027-02-24", 0, None, "2027-03-30"),
        ("federal", "2027-02-01", 30, None, "2027-04-02"),
        ("federal", "2023-05-06", 0, None, "2023-06-05"),
        ("federal", "2018-02-09", 0, "nsw", "2018-03-12"),
        ("federal", "2018-02-09", 0, None, "2018-03-13"),
        ("vic", "2027-02-01", 0, None, "2027-03-03"),
        ("vic", "2027-02-04", 0, None, "2027-03-09"),
        ("vic", "2027-03-01", 15, None, "2027-04-16"),
    ],
)
def test_worked_examples(jurisdiction, received, extension, place, due):
    result = dates(jurisdiction, date.fromisoformat(received), extension, place)
    assert (result["decision_due"], result["provisional"]) == (due, False)


@pytest.mark.parametrize(
    ("jurisdiction", "received"),
    [
        ("nsw", "2027-12-01"),
        ("nsw", "2021-12-10"),
        ("vic", "2027-08-25"),
        ("federal", "2028-03-01"),
    ],
)
def test_a_date_that_rests_on_undeclared_holidays_is_provisional(jurisdiction, received):
    result = dates(jurisdiction, date.fromisoformat(received))
    assert result["provisional"]
    assert any("not yet declared" in note for note in result["notes"])


def test_the_arithmetic_names_what_was_passed_over():
    nsw = dates("nsw", date(2026, 12, 14))["deadlines"][1]["arithmetic"]
    assert "Christmas closedown (25 December 2026 to 8 January 2027), Australia Day" in nsw
    assert (
        "Labour Day (8 March 2027)" in dates("vic", date(2027, 2, 4))["deadlines"][1]["arithmetic"]
    )
