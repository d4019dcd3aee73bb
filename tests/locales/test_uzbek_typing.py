"""Uzbek keyboards give many signs for the one in oʻ and gʻ."""

import re
from datetime import UTC, datetime

import pytest

from bot.handlers.arguments import LANGUAGE
from bot.preferences.catalogue import HOME
from bot.preferences.changes import GroupSettings
from bot.preferences.command_parser import read_line
from bot.preferences.plan_times import read_plan_time
from bot.views.picture import lettering
from engine.records.notation import loose
from tests.locales.kit import texts

apostrophes = pytest.mark.parametrize("sign", "'‘’ʻʼ`")


@apostrophes
def test_a_setting_and_its_value_take_any_apostrophe(sign):
    def after(line):
        return GroupSettings().changed(read_line(line.replace("'", sign), HOME))

    assert after("so'nggi so'z o'chiq").last_words is False
    assert after("mintaqa Farg'ona").time_zone == "Asia/Tashkent"
    assert after("til o'zbekcha").language == "uz"


@apostrophes
def test_the_language_command_takes_the_everyday_name(sign):
    assert LANGUAGE.read(f"o{sign}zbekcha") == "uz"


@apostrophes
def test_a_plan_takes_any_apostrophe(sign):
    now = datetime(2027, 1, 13, 9, tzinfo=UTC).timestamp()
    plan = read_plan_time(f"to{sign}rt soatdan so{sign}ng", "uz", "Asia/Tashkent", now)
    assert (plan.local.day, plan.local.hour) == (13, 18)


@apostrophes
def test_a_name_in_a_record_takes_any_apostrophe(sign):
    assert loose(f"g{sign}ayrat") == loose("Gʻayrat")


def test_the_picture_has_every_apostrophe():
    name = "OʻgʻRaʼno'‘’`"
    assert "".join(letter for letter, _ in lettering.legible(name)) == name


def test_the_texts_have_one_spelling_and_no_suffix_on_a_placeholder():
    # "3-kun" is the ordinal of any number.
    wrong = re.compile(r"['‘’`]|[^oOgG]ʻ|[oOgG]ʼ|\}(</\w+>)?[^\W\d]")
    said = {key: forms for key, forms in texts("uz").items() if not key.startswith("phrases.")}
    assert [key for key, forms in said.items() if any(map(wrong.search, forms))] == []
