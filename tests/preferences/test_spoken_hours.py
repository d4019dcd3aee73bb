"""Hours typed as they are spoken, in a plan and in a setting."""

from datetime import time

import pytest

from bot.preferences.hours import read_hour
from bot.preferences.plan_times import UnclearTime
from bot.preferences.words import listed_in
from locales import LANGUAGES
from tests.preferences.test_plan_times import read

FRIDAY_AT_NINE = {
    "en": "friday nine pm | friday at nine o'clock in the evening | friday 9 in the evening"
    " | 15.01 at nine at night",
    "ru": "в пятницу в девять вечера | в пятницу вечером к девяти | 15.01 в девять часов вечера",
    "az": "cümə axşam saat doqquzda | cümə 9-da axşam | 15 yanvar axşam doqquz",
    "tr": "cuma akşam dokuzda | cuma akşamı saat dokuz | cuma 9'da akşam",
    "uk": "у п’ятницю о дев’ятій вечора | у п'ятницю о 9 по полудні"
    " | 15.01 о девятій годині вечора",
    "uz": "juma kechqurun toʻqqizda | juma kuni kechki soat to'qqizda | 15.01 kechqurun toqqiz"
    " | 15-yanvar kechqurun soat to‘qqizga",
}
FRIDAY_AT_HALF_PAST = {
    "en": "friday half past nine pm | friday at half-past 9 in the evening | fri nine thirty pm",
    "ru": "в пятницу в полдесятого вечера | пт пол 10 вечера | пт в половине 10-го вечера"
    " | пт в девять тридцать вечера",
    "az": "cümə axşam onun yarısı | cümə axşam saat 10-un yarısında | cümə axşam doqquz otuzda",
    "tr": "cuma akşam dokuz buçukta | cuma akşam 9 buçuk | cuma 21 buçuk",
    "uk": "у п’ятницю о пів на десяту вечора | пт пів на 10-ту вечора | пт о пів десятої вечора",
    "uz": "juma kechqurun 9 yarim | juma kechki toʻqqiz yarimda | juma 21 yarimda",
}


def refusal(text, code):
    with pytest.raises(UnclearTime) as raised:
        read(text, code)
    return raised.value.cause


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    ("table", "meant"), [(FRIDAY_AT_NINE, "01-15 21:00"), (FRIDAY_AT_HALF_PAST, "01-15 21:30")]
)
def test_a_plan_takes_a_spoken_hour_in_the_groups_language_or_another(code, table, meant):
    texts = table[code].split(" | ")
    for group in (code, "en"):
        assert {text: read(text, group) for text in texts} == dict.fromkeys(texts, meant)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_form_of_every_hour_is_that_hour(code):
    pm = listed_in(code, "typed.pm")[0]
    hours = [
        {read_hour(f"{form} {pm}").hour for form in forms.split("/")}
        for forms in listed_in(code, "typed.clock_hours")
    ]
    assert hours == [{hour} for hour in (*range(13, 24), 12)]


@pytest.mark.parametrize(
    ("typed", "hour"),
    [
        ("полпервого ночи", time(0, 30)),
        ("полпервого дня", time(12, 30)),
        ("пів на другу дня", time(13, 30)),
        ("в час дня", time(13)),
        ("kechasi oʻn bir yarimda", time(23, 30)),
        ("gece on iki buçuk", time(0, 30)),
        ("21 saat 30", time(21, 30)),
    ],
)
def test_a_setting_takes_a_spoken_hour(typed, hour):
    assert read_hour(typed) == hour


@pytest.mark.parametrize(
    ("code", "text", "early", "late"),
    [
        ("uz", "juma toʻqqizda", "09:00", "21:00"),
        ("uz", "juma 9 yarim", "09:30", "21:30"),
        ("ru", "завтра в полпервого", "00:30", "12:30"),
        ("en", "friday at nine", "09:00", "21:00"),
    ],
)
def test_without_a_part_of_the_day_the_refusal_names_both_times(code, text, early, late):
    cause = refusal(text, code)
    assert (cause.key, cause.facts) == ("settings.unfit.which_half", {"early": early, "late": late})


@pytest.mark.parametrize(
    ("code", "text", "reason"),
    [
        ("en", "friday half nine pm", "unread"),
        ("en", "friday ten to nine pm", "unread"),
        ("en", "friday 10 to 11 pm", "unread"),
        ("en", "on 2027-01-15 in the evening", "unread"),
        ("ru", "on 2027-01-15", "no_hour"),
        ("ru", "десятого вечером", "unread"),
        ("ru", "10-го вечером", "unread"),
        ("uk", "кожну другу п’ятницю вдень", "unread"),
        ("ru", "завтра пол 0", "unread"),
        ("ru", "в пятницу в час ночи", "which_night"),
        ("tr", "cuma akşam dokuza çeyrek var", "unread"),
        ("uz", "juma 12 yarim tunda", "unread"),
        ("uz", "juma kechqurun ikkida", "no_such_hour"),
        ("uz", "juma 24 yarim", "no_such_hour"),
        ("uz", "juma ertalab toʻqqizda kechqurun", "unread"),
        ("uz", "har kuni 21:00", "several_days"),
        ("en", "every day 21:00", "several_days"),
    ],
)
def test_an_unclear_spoken_time_is_refused_with_the_reason(code, text, reason):
    assert refusal(text, code).key.endswith(f".{reason}")
