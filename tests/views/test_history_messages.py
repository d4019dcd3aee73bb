"""The story of a finished game."""

import pytest

from bot.messages import Button
from bot.splitting import size_of
from bot.views import history_messages
from bot.views.story import tell_phases
from locales import LANGUAGES
from tests.views.kit import finished


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("mode", ["classic", "ranked"])
def test_a_long_story_is_cut_between_phases_and_loses_no_line(mode, language):
    renderer, events = finished(mode, 20, language)
    record = Button("Record", "record:g")
    pages = [post.content for post in history_messages.story(renderer, events, 1, record)]
    assert len(pages) > 2 and all(size_of(page.html).fits() for page in pages)
    assert [page.keyboard for page in pages] == [()] * (len(pages) - 1) + [((record,),)]
    for heading, lines in tell_phases(renderer.language, renderer.narrator, events):
        (page,) = [page.html for page in pages if f"<b>{heading}</b>" in page.html]
        assert all(f"{line.text} [{line.rule}]" in page for line in lines)
