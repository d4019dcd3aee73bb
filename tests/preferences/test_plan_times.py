"""When a game is planned for, as people type it."""

import re
from datetime import datetime

import pytest

from bot.preferences.plan_times import UnclearTime, read_plan_time
from bot.table.wall_clock import instant_of
from locales import LANGUAGES, language

ZONE = "Europe/Berlin"
WEDNESDAY = "2027-01-13 18:00"


def read(text, code="en", now=WEDNESDAY):
    planned = read_plan_time(text, code, ZONE, instant_of(datetime.fromisoformat(now), ZONE))
    return f"{planned.local:%m-%d %H:%M}" + " weekly" * planned.is_weekly


SAME = {
    "01-15 21:00": (
        *("friday 21:00", "Friday, 21.00", "21:00 fri", "on Friday at 9pm", "FRI 9 P.M.", "fri 21"),
        *("this friday evening at 9", "friday night 9", "fri\u00a021:00", "“friday 21:00”"),
        *("15 jan 21:00", "Jan 15th at 9 pm", "the 15th of January 2027 21:00", "15.01 21:00"),
        *("21.00 15.01.", "15.01.27 21-00", "1/15 9pm", "2027-01-15 21:00", "2027-01-15T21:00"),
        *("friday 15 january 21:00", "day after tomorrow 21:00", "21:00 jan 15", "fri - 21:00"),
        *("в пятницу в 21:00", "пт 21:00", "Пятница в 9 вечера", "15 января в 21:00"),
        "15/01 21:00",
        *("15-го января 21:00", "послезавтра в 21", "cümə 21:00", "cume günü saat 21:00-da"),
        *("CÜMƏ axşam 9", "15 yanvar 21:00"),
    ),
    "01-15 21:00 weekly": (
        *("every friday 21:00", "fridays at 9pm", "friday 21:00 weekly", "каждую пятницу в 21:00"),
        *("по пятницам в 21:00", "hər cümə 21:00", "cümə günləri 21:00", "hər həftə cümə 21:00"),
    ),
    "01-14 21:00": (
        "tomorrow 21:00",
        "thurs 9pm",
        "завтра в 21:00",
        "sabah 21:00",
        "cümə axşamı 21:00",
    ),
    "01-13 21:00": (
        "21:00",
        "tonight at 9",
        "wed 21:00",
        "in 3 hours",
        "через 3 часа",
        "3 saatdan sonra",
    ),
    "01-13 21:10": ("21.10", "in 3h 10m"),
    "01-13 18:30": ("in half an hour", "через полчаса"),
    "01-14 01:00": ("01:00", "tonight at 1", "thursday 1am"),
    "01-20 17:00": ("wednesday 17:00", "next wednesday 17:00"),
    "01-18 09:30": ("next monday 09:30", "mon 9:30 am", "bazar ertəsi 9:30"),
    "01-16 12:00": ("saturday noon", "в субботу в полдень"),
}


@pytest.mark.parametrize("expected", SAME)
def test_every_way_to_type_a_time_gives_that_time(expected):
    for code in ("en", "ru"):
        assert {text: read(text, code) for text in SAME[expected]} == dict.fromkeys(
            SAME[expected], expected
        )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("friday", "no_hour"),
        ("", "no_hour"),
        ("friday 9", "which_half"),
        ("friday 9:30", "which_half"),
        ("friday 25:00", "no_such_hour"),
        ("friday 21:00 22:00", "unread"),
        ("friday 21:00 msk", "unread"),
        ("every other friday 21:00", "unread"),
        ("someday 21:00", "unread"),
        ("friday saturday 21:00", "several_days"),
        ("today 15 jan 21:00", "several_days"),
        ("saturday 15 jan 21:00", "other_weekday"),
        ("2/3 21:00", "day_or_month"),
        ("30 feb 21:00", "no_such_date"),
        ("friday midnight", "which_night"),
        ("friday 24:00", "which_night"),
        ("в пятницу в 2 ночи", "which_night"),
        ("next friday 21:00", "which_week"),
        ("today 17:00", "past"),
        ("17:00", "past"),
        ("28 dec 21:00", "past"),
        ("0001-01-01 00:00", "past"),
        ("18:01", "too_soon"),
        ("1 april 21:00", "too_far"),
        ("9999-12-31 23:59", "too_far"),
        ("in 9999999 weeks", "too_far"),
        ("friday " * 1000, "too_long"),
    ],
)
def test_an_unclear_time_is_refused_with_the_reason(text, reason):
    with pytest.raises(UnclearTime) as raised:
        read(text)
    cause = raised.value.cause
    assert cause.key.endswith(f".{reason}") and language("en").text(cause.key, **cause.facts)


@pytest.mark.parametrize(
    ("now", "reason"), [("2027-03-27 12:00", "skipped"), ("2027-10-30 12:00", "comes_twice")]
)
def test_an_hour_that_daylight_saving_skips_or_repeats_is_refused(now, reason):
    with pytest.raises(UnclearTime, match=reason):
        read("sunday 02:30", now=now)


def test_the_groups_language_decides_between_morning_and_tomorrow():
    early = "2027-01-13 06:00"
    assert read("sabah 10:00", "tr", early) == "01-13 10:00"
    assert read("yarın sabah 9", "en", early) == "01-14 09:00"
    assert {read("sabah 10:00", code, early) for code in ("az", "en")} == {"01-14 10:00"}


def test_a_date_without_a_year_may_be_next_years():
    assert read("2 jan 20:00", now="2026-12-25 12:00") == "01-02 20:00"


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_examples_that_a_language_gives_are_read(code):
    examples = re.findall("/schedule (.+)", language(code).plain("usage.schedule"))
    mode = f" (ranked|{language(code).plain('mode.ranked.name').lower()})$"
    assert [read(re.sub(mode, "", text), code) for text in examples] == [
        "01-15 21:00",
        "01-16 20:00 weekly",
        "01-13 20:00",
    ]
