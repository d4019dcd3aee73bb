"""Typed words are compared across keyboards, and without loading every language."""

import subprocess
import sys

import pytest

from locales.folding import fold, letters


@pytest.mark.parametrize(
    "spellings",
    [
        "İSTANBUL ISTANBUL istanbul ıstanbul İstanbul",
        "HAYIR hayır hayir",
        "oʻyin o‘yin o’yin o'yin o`yin oʼyin o´yin OYIN",
        "togʻ tog' «tog‘» tog",
        "Ёлка елка ЕЛКА.",
    ],
)
def test_spellings_of_one_word_fold_alike(spellings):
    assert len(set(map(fold, spellings.split()))) == 1
    assert len(set(map(letters, spellings.split()))) == 1


def test_an_apostrophe_does_not_join_two_numbers():
    assert fold("1’5") == "1'5"


def test_a_word_of_another_language_is_understood_without_loading_it():
    check = (
        "import locales, bot.app;"
        "from bot.preferences.modes import mode_named;"
        "print(locales.language.cache_info().currsize, mode_named('классика'),"
        " locales.language.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "0 classic 1\n"
