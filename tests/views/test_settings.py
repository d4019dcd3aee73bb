"""Every page of the settings menu fits Telegram's sizes, in every language."""

import pytest

import locales
from bot.delivery.answers import MAX_ANSWER
from bot.playground.stand_in.markup import parse_html
from bot.preferences.catalogue import pages, settings
from bot.preferences.changes import GroupSettings
from bot.preferences.masks import MOST_MASKS
from bot.preferences.stored import Preferences
from bot.views.renderer import Renderer
from bot.views.settings import menu
from bot.views.settings.words import explained


@pytest.mark.parametrize("code", locales.LANGUAGES)
def test_every_page_fits_one_message_with_everything_changed(code):
    masks = [f"/{number}".ljust(32, "&") for number in range(MOST_MASKS)]
    last_offers = [(s, s.read(s.kind.offers[-1])) for s in settings().values() if s.kind.offers]
    chosen = GroupSettings(Preferences(mask_names=masks)).changed(last_offers)
    current = GroupSettings(chosen, is_game_running=True)
    for page in pages():
        content = menu.content(Renderer(code, "mafia_bot", 0), current, page)
        text, keys = parse_html(content.html), [key for row in content.keyboard for key in row]
        assert len(text.plain) <= 4096
        assert len(text.entities) <= 100
        assert len(keys) <= 100
        assert max(map(len, content.keyboard)) <= 8
        assert max(len(key.data.encode()) for key in keys) <= 64


@pytest.mark.parametrize("code", locales.LANGUAGES)
def test_every_explanation_fits_the_answer_to_a_tap(code):
    for setting in settings().values():
        text = locales.plain(explained(Renderer(code, "mafia_bot", 0), setting))
        assert len(text) <= MAX_ANSWER
