"""A year is too far ahead, even where another language has the same word for an hour."""

import pytest

from bot.preferences.plan_times import UnclearTime, read_plan_time


@pytest.mark.parametrize(
    ("text", "code"), [("через год", "ru"), ("через 1 год", "ru"), ("in a year", "en")]
)
def test_a_year_is_refused_as_too_far(text, code):
    with pytest.raises(UnclearTime, match="too_far"):
        read_plan_time(text, code, "Europe/Kyiv", 1_800_000_000)
