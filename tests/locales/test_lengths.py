"""Texts fit where Telegram shows them."""

import pytest

from bot.delivery.answers import MAX_ANSWER
from bot.handlers.routes import MENUS
from bot.table.names import LONGEST_NAME
from bot.views.command_menus import command_menus
from bot.views.narrator import Narrator
from engine import EARLY, MODES
from locales import LANGUAGES, language, plain
from tests.locales.kit import forms, placeholders

LONGEST_DESCRIPTION = 256
# What a phone shows of a button that has a row to itself.
LONGEST_BUTTON = 32
NAME = "W" * LONGEST_NAME

TAP_ANSWERS = (
    *("toast.", "refusal.", "refused.", "trouble.", "hall.", "language.", "surrender.noted"),
    *("lobby.joined", "lobby.referee_o", "lobby.computers_now", "seat.yours"),
)

pytestmark = pytest.mark.parametrize("code", LANGUAGES)


def filled(form, **values):
    usual = dict.fromkeys(placeholders(form), NAME) | {"count": 30, "number": 30}
    return plain(form.format_map(usual | values))


def longest(code, prefixes, **values):
    return max((filled(f, **values) for key, f in forms(code) if key.startswith(prefixes)), key=len)


def longest_move(code):
    """Of those that name up to two players. A longer list of names is cut short in an answer."""
    phrases = (
        Narrator(language(code), mode.id, [NAME, NAME]).move(
            role.id, (*power.words, *option, *range(min(power.most, 2)))
        )
        for mode in MODES.values()
        for role in mode.roles.values()
        for power in role.powers
        for option in [(option,) for option in power.options] or [()]
    )
    return max(map(plain, phrases), key=len)


def longest_vote(code):
    votes = (
        Narrator(language(code), mode.id, [NAME]).move(mode.filler.id, (verb, 0, EARLY))
        for mode in MODES.values()
        for verb in mode.vote_verbs
    )
    return max(map(plain, votes), key=len)


def test_a_command_description_fits_the_menu(code):
    described = [pair for menu in command_menus(language(code), MENUS).values() for pair in menu]
    assert described
    assert [name for name, text in described if not 0 < len(text) <= LONGEST_DESCRIPTION] == []


def test_an_answer_to_a_tap_is_never_cut_short(code):
    assert all(any(key.startswith(each) for key, _ in forms(code)) for each in TAP_ANSWERS)
    move, vote = longest_move(code), longest_vote(code)
    reason = longest(code, ("refused.", "lobby.too_few", "lobby.no_people"))
    answers = {
        filled(form, move=vote if key.startswith("toast.voted") else move, reason=reason)
        for key, form in forms(code)
        if key.startswith(TAP_ANSWERS)
    }
    assert {answer for answer in answers if len(answer) > MAX_ANSWER} == set()


def test_a_button_fits_a_phone(code):
    labels = {
        filled(form, **dict.fromkeys(placeholders(form), "Alexandra"))
        for key, form in forms(code)
        if key.startswith(("button.", "audience.")) or ".label." in key
    }
    assert labels
    assert {label for label in labels if len(label) > LONGEST_BUTTON} == set()
