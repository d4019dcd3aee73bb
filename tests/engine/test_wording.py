"""Whatever the engine says or offers in random games can be put into English words."""

from random import Random

import pytest

import engine
from bot.views.narrator import Narrator
from engine import MODES
from locales import language, plain
from tests.engine.random_games import any_words, finish, random_games, refusal

pytestmark = pytest.mark.parametrize("mode", MODES)


@pytest.fixture
def narrator(mode):
    return Narrator(language("en"), mode, [f"<P{seat}>" for seat in range(30)])


def check(text):
    assert plain(text).strip()
    assert not any(leak in text for leak in ("{", "<P", "None", "_")), text


def moments(mode):
    """Games in mid-play, each with a player whose turn it might be."""
    chance = Random(5)
    for played in random_games(mode):
        for game in played.moments(every=10):
            yield game, chance.choice(game.living), chance


def test_every_event_has_a_text(mode, narrator):
    events = [event for played in random_games(mode) for event in played.events]
    for game, seat, _ in moments(mode):
        events += engine.seat_view(game, seat).supplies
    for event in {(e.kind, str(e.terms), e.move[:1], len(e.move)): e for e in events}.values():
        check(narrator.event(event))


def test_every_refusal_has_a_text_that_fits_a_toast(mode, narrator):
    refusals = {}
    for game, seat, chance in moments(mode):
        for words in (any_words(game, seat, chance) for _ in range(4)):
            if refused := refusal(game, seat, words):
                refusals[refused.reason] = narrator.refusal(refused)
    assert len(refusals) > 8
    for text in refusals.values():
        check(text)
        assert len(plain(text)) < 150


def test_every_step_of_a_move_has_its_question_and_its_buttons(mode, narrator):
    for game, seat, chance in moments(mode):
        role = engine.seat_view(game, seat).role
        for verb in engine.choices(game, seat).next:
            words = finish(game, seat, verb, chance)
            check(narrator.move(role, words))
            for length in range(1, len(words) + 1):
                begun = words[:length]
                if isinstance(begun[-1], str):
                    check(narrator.label(role, begun))
                if engine.choices(game, seat, begun).next:
                    check(narrator.question(role, begun))


def test_every_role_has_a_name_a_card_and_a_summary(mode, narrator):
    for role in MODES[mode].roles:
        check(narrator.role(role))
        check(narrator.role_card(role, line_up=MODES[mode].roles))
        check(narrator.role_summary(role))
