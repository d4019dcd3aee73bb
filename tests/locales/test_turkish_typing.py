"""Turkish puts an apostrophe before an ending, and pairs its four i's in its own way."""

from datetime import time

import pytest

from bot.preferences.hours import read_hour
from engine.records.notation import loose


@pytest.mark.parametrize("typed", ["21.00'de", "saat 21:00’DE"])
def test_an_hour_may_have_an_ending_after_an_apostrophe(typed):
    assert read_hour(typed) == time(21)


@pytest.mark.parametrize(("name", "typed"), [("İpek", "ipek"), ("Işıl", "ışıl"), ("Işıl", "IŞIL")])
def test_a_name_in_a_record_is_known_in_either_case(name, typed):
    assert loose(typed) == loose(name)
