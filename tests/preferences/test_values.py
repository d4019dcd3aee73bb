"""Values as people type them, in all three languages."""

from datetime import datetime, time, timedelta
from zoneinfo import available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.preferences.hours import read_hour, require_sensible
from bot.preferences.lengths import read_length
from bot.preferences.masks import MOST_MASKS, read_masks
from bot.preferences.words import InvalidValue
from bot.preferences.zones import read_zone
from bot.table.setup import DAY, HOUR
from locales import LANGUAGES, language, time_zone


def cases(table):
    return [(typed, meant) for meant, forms in table.items() for typed in forms.split(" | ")]


def why_not(read, typed):
    with pytest.raises(InvalidValue) as refused:
        read(typed)
    return refused.value.reason


LENGTHS = {
    0: "0 | 0s | off | нет",
    30: "30s | 0:30 | 0.5 min | half a minute | полминуты | пол минуты | yarım dəqiqə",
    60: "1m | a minute | minute | минута | одну минуту | bir dəqiqə",
    75: "1.25 min",
    90: "90s | 90 S | 90 sec. | 90\u00a0seconds | 1:30 | 01:30 | 0:01:30 | 1:30 min | 1m30s | 1m30"
    " | 1 min 30 | 1 min, 30 sec | 1 minute and 30 seconds | 1.5m | 1,5 min | 1,5 мин | 90 с"
    " | 90c | 1 мин. 30 сек. | полторы минуты | 90 san | bir yarım dəqiqə | ９０ｓ | «90s»",
    120: "2 min | 2min | 2 MINUTES | two minutes | 2 мин | 2м | две минуты | 2 dəq | 2 deqiqe",
    HOUR / 2: "half an hour | полчаса | yarım saat",
    1.5 * HOUR: "1h30 | 1 ч 30 мин | полтора часа | 1:30 h",
    2 * DAY: "2d | 2 days | 48h | 2 дня | двое суток | 2 gün | 2 GÜN | 2 gun",
    7 * DAY: "a week | неделя | 1 həftə",
}
NO_LENGTHS = {
    "no_unit": "2 | 90 | 1.30 | 1,5 | 90s 5",
    "unclear_fraction": "1.30 min | 1,000 s",
    "not_a_length": " | soon | -5s | 1:75 | 2 months | 30s 1m | 1m 1m | 1e3s | 2-3 min | 1:30 d",
}


@pytest.mark.parametrize(("typed", "seconds"), cases(LENGTHS))
def test_a_length_is_read_as_people_type_it(typed, seconds):
    assert read_length(typed) == seconds


@pytest.mark.parametrize(("typed", "reason"), cases(NO_LENGTHS))
def test_what_is_no_length_is_refused_with_its_reason(typed, reason):
    assert why_not(read_length, typed) == reason


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_length_that_the_bot_wrote_can_be_typed_back(code):
    for seconds in (15, 225, HOUR, 5 * HOUR + 60, DAY, 3 * DAY + HOUR, 14 * DAY):
        assert read_length(language(code).duration(seconds)) == seconds


HOURS = {
    time(21): "21:00 | 21.00 | 21-00 | 21 00 | 21,00 | 2100 | 21 | 21h | 21:00:00 | 9pm | 9 PM"
    " | 9 p.m. | 9:00pm | at 9 in the evening | 21 ч | в 21:00 | до 21 | 9 вечера"
    " | в 9 часов вечера | saat 21 | axşam 9 | axşam saat 9-da | 21:00-da | ２１：００",
    time(21, 30): "21:30 | 9.30pm | 21h30 | 930 pm | 21 ч 30 мин",
    time(9): "09 | 9:00 | 09:00 | 0900 | 9am | 9 утра | səhər 9",
    time(0): "0 | 0:00 | 24:00 | 24 | 12am | midnight | полночь | 12 ночи | gecə yarısı",
    time(0, 30): "12:30 am",
    time(12): "12:00 | 12pm | noon | в полдень | 12 дня | günorta",
    time(2): "2 ночи | gecə 2",
    time(23): "11 ночи | 11 at night",
    time(15): "3 дня | günorta 3",
}
NO_HOURS = {
    "which_half": "9 | 12 | в 9 | 9 o'clock",
    "no_such_hour": "25 | 24:01 | 21:60 | 21 am | 2 вечера",
    "not_an_hour": " | late | 21.5 | 21:0 | -3 | 21:00 MSK | 21:00-22:00 | pm 9 am",
}


@pytest.mark.parametrize(("typed", "hour"), cases(HOURS))
def test_an_hour_is_read_as_people_type_it(typed, hour):
    assert read_hour(typed) == hour


@pytest.mark.parametrize(("typed", "reason"), cases(NO_HOURS))
def test_what_is_no_hour_is_refused_with_its_reason(typed, reason):
    assert why_not(read_hour, typed) == reason


def forum_day(text):
    return dict(zip(("dusk", "dawn", "picks"), map(time.fromisoformat, text.split()), strict=True))


@pytest.mark.parametrize(
    ("hours", "reason"),
    cases(
        {
            "short_night": "21:00 21:00 13:00 | 23:55 00:05 13:00",
            "long_night": "22:30 22:00 13:00 | 21:00 09:01 13:00",
            "picks_outside_day": "21:00 22:00 21:30 | 23:00 08:00 08:59 | 12:00 14:00 13:00",
        }
    ),
)
def test_hours_that_make_no_sense_together_are_refused(hours, reason):
    assert why_not(require_sensible, forum_day(hours)) == reason


def test_hours_may_touch_their_limits_and_span_midnight():
    for hours in ("23:50 00:05 13:00", "21:00 09:00 10:00", "21:00 22:00 21:00"):
        assert require_sensible(forum_day(hours)) is None


ZONES = {
    "Asia/Baku": "Baku | baku | Баку | Bakı | BAKI | Asia/Baku | Azerbaijan | Bakı vaxtı ilə",
    "America/New_York": "new york | New_York | Нью-Йорк | america/new_york | US/Eastern | NYC",
    "Europe/Moscow": "МСК | msk | Moscow time | Москва | по Москве | Moskva | Питер",
    "Europe/Istanbul": "İstanbul | Стамбул | Türkiye | Turkey",
    "America/Sao_Paulo": "São Paulo | sao paulo",
    "Europe/Amsterdam": "Amsterdam",
    "UTC": "UTC | gmt | UTC+0 | Etc/UTC",
    "UTC+04:00": "UTC+4 | utc +4 | GMT+04:00 | +4 | +0400 | (UTC+04:00) | МСК+1 | Etc/GMT-4",
    "UTC+05:30": "GMT+5:30 | UTC+5.30 | UTC+5,5 | +530",
    "UTC-03:30": "UTC-3:30 | UTC−3:30",
    "UTC-04:00": "GMT-4 | GMT – 4 | Etc/GMT+4",
}
NO_ZONES = {
    "several_zones": "Russia | США | IST | CST | EST",
    "no_such_offset": "UTC+15 | UTC-13 | UTC+4:10",
    "not_a_zone": " | Gotham | 4 | UTC4 | Baku+1 | ../../etc/passwd | Asia | localtime",
}


@pytest.mark.parametrize(("typed", "zone"), cases(ZONES))
def test_a_zone_is_read_as_people_type_it(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize(("typed", "reason"), cases(NO_ZONES))
def test_what_is_no_zone_is_refused_with_its_reason(typed, reason):
    assert why_not(read_zone, typed) == reason


def test_a_renamed_city_is_one_zone_under_all_its_names():
    assert (
        len({read_zone(name) for name in ("Kyiv", "Kiev", "Киев", "Europe/Kyiv", "Ukraine")}) == 1
    )


def test_a_misspelt_city_is_suggested_but_not_taken():
    with pytest.raises(InvalidValue) as refused:
        read_zone("Moskow")
    assert refused.value.perhaps == ["Europe/Moscow"]


def test_an_offset_counts_eastward():
    assert time_zone(read_zone("GMT+5:30")).utcoffset(None) == timedelta(hours=5.5)
    assert time_zone(read_zone("UTC-3:30")).utcoffset(None) == timedelta(hours=-3.5)


def test_every_zone_of_a_continent_is_taken_and_keeps_its_clock():
    continents = ("Africa/", "America/", "Asia/", "Australia/", "Europe/", "Pacific/")
    for name in (name for name in available_timezones() if name.startswith(continents)):
        for moment in (datetime(2027, 1, 15), datetime(2027, 7, 15)):
            assert time_zone(read_zone(name)).utcoffset(moment) == time_zone(name).utcoffset(moment)


@pytest.mark.parametrize(
    "typed",
    [
        "Holmes, Mrs Hudson, Agent 007",
        "Holmes;Mrs   Hudson;;Agent 007;",
        "Holmes,\r\n\r\nMrs\u00a0Hudson,\r\nAgent 007\r\n",
        "1. Holmes\n2) Mrs Hudson\n3.Agent 007",
        "- Holmes\n• Mrs Hudson\n— Agent 007",
        '\ufeff"Holmes", «Mrs Hudson», “Agent 007”',
        "\u202eHolmes, HOLMES, Hоlmes, \u200b, Mrs Hudson, MrsHudson, Agent 007",
    ],
)
def test_a_list_of_masks_is_read_as_people_type_it(typed):
    assert read_masks(typed) == ["Holmes", "Mrs Hudson", "Agent 007"]


def test_a_mask_in_quotes_may_hold_a_comma():
    assert read_masks('"Bond, James", "Big" Al') == ["Bond, James", '"Big" Al']


def test_masks_are_bounded_in_length_and_number():
    names = [f"Agent {number}" for number in range(MOST_MASKS + 1)]
    assert read_masks("A" * 40) == ["A" * 31 + "…"]
    assert read_masks("\n".join(names[1:])) == names[1:]
    assert why_not(read_masks, "\n".join(names)) == "too_many_masks"
    assert why_not(read_masks, " , \u200b") == "no_masks"


PIECES = [*"0159:.,-+ /٣²½", "24", "utc", "pm", "min", "h", "a", "half", "ночи", "saat", "etc/gmt"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_anything_is_read_or_refused_with_a_reason(typed):
    for read, kind in ((read_length, float), (read_hour, time), (read_masks, list)):
        try:
            assert isinstance(read(typed), kind)
        except InvalidValue as unfit:
            assert language("en").has(unfit.cause.key)
