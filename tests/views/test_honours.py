"""Honours fit into the final message."""

from dataclasses import replace

from bot.splitting import MAX_TEXT, size_of
from bot.statistics.ratings.results import Result
from bot.table.state import Person
from bot.views import ending
from bot.views.renderer import Renderer
from engine import MODES
from locales import plain
from tests.views.kit import finished


def test_honours_are_cut_down_before_the_message_is_split(monkeypatch):
    renderer, _ = finished("classic", 8, "en")
    results = [
        Result(Person(seat + 1, f"Player {seat}"), seat, "civilian", "town", "won", honours=(h.id,))
        for seat, h in enumerate(MODES["classic"].honours[:8])
    ]

    def told(room):
        limit = size_of(ending.message(renderer).content.html).text + room
        with monkeypatch.context() as patch:
            patch.setattr(ending, "MAX_TEXT", limit)
            text = ending.message(renderer, (), results).content.html
        assert size_of(text).fits(limit)
        return text.count("Player "), "/stats" in text

    assert told(MAX_TEXT // 2) == (5, True)
    assert told(150) == (1, True)
    assert told(60) == (0, True)
    assert told(0) == (0, False)


def test_an_honour_is_told_with_the_hosts_name_for_the_role():
    table = finished("classic", 8, "en")[0].table
    table.own = replace(table.own, role_names={"woodman": "Tin <{Man}>"})
    his = Result(Person(1, "Ann"), 0, "woodman", "town", "won", honours=("borrowed_steel",))
    text = ending.message(Renderer("en", "bot", 0, table), (), [his]).content.html
    assert "Ann — Borrowed steel: as the Tin <{Man}>, killed" in plain(text)
