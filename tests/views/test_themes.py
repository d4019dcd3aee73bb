"""A host's names for the roles, in every sentence of every language."""

import pytest
import regex

from bot.playground.stand_in.markup import parse_html
from bot.views import themes
from engine import MODES
from locales import LANGUAGES, language, plain
from tests.locales.kit import forms, placeholders, without_conditions


def themed(code, mode, **names):
    return themes.themed(language(code), mode, names, lambda role: f"https://t.me/bot?start={role}")


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("mode", MODES)
def test_no_text_of_the_mode_keeps_a_real_name(code, mode):
    real = {language(code).plain(f"{mode}.role.{role}.name") for role in MODES[mode].roles}
    real -= {language(code).plain("theme.side")}
    speech = themed(code, mode, **dict.fromkeys(MODES[mode].roles, "<i>{x}&"))
    spelt = regex.compile(r"\b\L<real>(?!['’]t)(?!e\b)", real=real)
    kept = {}
    for key, form in forms(code):
        if key.startswith((f"{mode}.", f"mode.{mode}.")) and spelt.search(form):
            text = speech.text(key, **dict.fromkeys(placeholders(form) | {"count"}, 1))
            parse_html(without_conditions(str(text)))
            if spelt.search(plain(text)) or "<i>{x}&" not in plain(text):
                kept[key] = plain(text)
    assert kept == {}


@pytest.mark.parametrize(
    ("code", "told"),
    [("en", "The Spy"), ("ru", "персонажа «The Spy»"), ("az", "«The Spy» personaj")],
)
def test_an_inflected_name_keeps_its_sentence_whole(code, told):
    speech = themed(code, "classic", cop="The Spy")
    texts = [
        speech.plain(key, **dict.fromkeys(placeholders(form) | {"count"}, 1))
        for key, form in forms(code)
        if key.startswith("classic.")
    ]
    assert any(told in text for text in texts)
    assert not any("the the" in text.lower() for text in texts)


def test_what_people_typed_and_other_modes_are_left_alone():
    speech = themed("en", "classic", doctor="Medic", maniac="Ghost")
    assert "Doctor" in speech.plain("lobby.joined", group="Doctor")
    assert speech.plain("ranked.role.doctor.name") == "Doctor"
    assert speech.plain("classic.role.chemist.name") == "Maniac-chemist"


@pytest.mark.parametrize("mode", MODES)
def test_no_english_article_depends_on_a_hosts_name(mode):
    speech = themed("en", mode, **dict.fromkeys(MODES[mode].roles, "Alchemist"))
    texts = (
        speech.plain(
            key, **dict.fromkeys(placeholders(form), 1) | {"count": 1, "role": "Alchemist"}
        )
        for key, form in forms("en")
    )
    assert [text for text in texts if regex.search(r"\b[Aa]n? (\p{So}\S* )?Alchemist", text)] == []
