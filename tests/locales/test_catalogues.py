"""Every language says everything, with the right blanks, in HTML that Telegram takes."""

import re
from collections import Counter
from importlib.resources import files

import pytest
from babel.messages import Catalog

from bot.playground.stand_in.markup import parse_html
from bot.playground.stand_in.wire import ApiError
from locales import DEFAULT_LANGUAGE, LANGUAGES, language
from tests.locales.kit import TRANSLATIONS, entries, forms, placeholders, texts, without_conditions

ENGLISH = texts(DEFAULT_LANGUAGE)

each_language = pytest.mark.parametrize("code", LANGUAGES)
each_translation = pytest.mark.parametrize("code", TRANSLATIONS)


def blanks(key, form):
    """A plural always gets `count`, but a form need not show it."""
    return placeholders(form) - ({"count"} if len(ENGLISH[key]) > 1 else set())


def shared_forms(code):
    return [(key, form) for key, form in forms(code) if key in ENGLISH]


@each_translation
def test_no_text_is_missing(code):
    assert sorted(ENGLISH.keys() - texts(code).keys()) == []


@each_translation
def test_no_text_is_left_over(code):
    assert sorted(texts(code).keys() - ENGLISH.keys()) == []


@each_language
def test_no_text_is_empty(code):
    assert [key for key, form in forms(code) if not form.strip()] == []


@each_language
def test_no_key_is_written_twice(code):
    # Babel would keep one of the two without a word.
    written = Counter(
        key
        for path in files("locales").joinpath(code).iterdir()
        if path.name.endswith(".po")
        for key in re.findall(r'^msgid "(.+)"$', path.read_text("utf-8"), re.MULTILINE)
    )
    assert written.keys() == dict(entries(code)).keys()
    assert [key for key, times in written.items() if times > 1] == []


@each_language
def test_placeholders_are_those_of_the_english_text(code):
    wrong = {
        key: form
        for key, form in shared_forms(code)
        if blanks(key, form) != blanks(key, ENGLISH[key][-1])
    }
    assert wrong == {}


@each_language
def test_a_plural_has_every_form_of_its_language(code):
    plural_forms = Catalog(locale=code).num_plurals
    wrong = [
        key
        for key, written in texts(code).items()
        if key in ENGLISH and len(written) != (plural_forms if len(ENGLISH[key]) > 1 else 1)
    ]
    assert wrong == []


@each_language
def test_telegram_takes_every_text(code):
    refused = {}
    for key, form in forms(code):
        whole = without_conditions(form) if re.search("card|summary|goal", key) else form
        try:
            parse_html(whole.format_map(dict.fromkeys(placeholders(form), "https://t.me/a")))
        except ApiError as error:
            refused[key] = str(error)
    assert refused == {}


@each_translation
def test_commands_and_links_survive_translation(code):
    def working_parts(form):
        return set(re.findall(r'(?<![<\w])/[a-z]+|href="[^"]*"', form))

    wrong = {
        key: form
        for key, form in shared_forms(code)
        if working_parts(form) != working_parts(ENGLISH[key][-1])
    }
    assert wrong == {}


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (1, "За столом 1 игрок."),
        (2, "За столом 2 игрока."),
        (5, "За столом 5 игроков."),
        (11, "За столом 11 игроков."),
        (14, "За столом 14 игроков."),
        (21, "За столом 21 игрок."),
        (24, "За столом 24 игрока."),
        (30, "За столом 30 игроков."),
    ],
)
def test_russian_counts_in_three_forms(count, expected):
    assert language("ru").text("status.lobby", count=count) == expected


@pytest.mark.parametrize(
    ("code", "seconds", "expected"),
    [
        ("en", 86400 + 3600, "1 day 1 h"),
        ("en", 2 * 86400, "2 days"),
        ("ru", 2 * 86400, "2 дня"),
        ("ru", 5 * 86400, "5 дней"),
        ("ru", 225, "3 мин 45 сек"),
        ("az", 225, "3 dəq 45 san"),
    ],
)
def test_a_length_of_time_is_written_in_the_languages_units(code, seconds, expected):
    assert language(code).duration(seconds) == expected


def test_russian_never_hedges_a_gender():
    assert [key for key, form in forms("ru") if re.search(r"\w\((а|ла|ась|ая)\)", form)] == []


def test_azerbaijani_puts_no_suffix_on_a_placeholder():
    # Its vowels would depend on a name or a number that is not known here.
    suffixed = r"\}(</\w+>)?[-'’]?[^\W\d]"
    assert [key for key, form in forms("az") if re.search(suffixed, form)] == []
