"""The lobby's hint about a lopsided line-up."""

import pytest

import locales
from bot.statistics.balance import win_rates
from bot.statistics.balance.win_rates import USUAL, Measurement
from bot.views import balance
from bot.views.narrator import Narrator
from bot.views.renderer import Renderer
from engine import Options

FAIR, FOR_MAFIA, FOR_TOWN = ({"town": town, "mafia": 100 - town} for town in (45, 20, 75))


@pytest.fixture
def hint(monkeypatch):
    """The hint for six classic players, if those were the measurements."""

    def given(rows, language="en", **options):
        table = [
            Measurement(
                "classic", setting, 100, wins, win_rates.line_up("classic", n, Options(), setting)
            )
            for n, setting, wins in rows
        ]
        monkeypatch.setattr(win_rates, "measurements", lambda: table)
        win_rates._by_line_up.cache_clear()
        renderer = Renderer(language, "bot", 0)
        renderer.narrator = Narrator(locales.language(language), "classic", ())
        return balance.hint(renderer, "classic", 6, Options(**options))

    yield given
    win_rates._by_line_up.cache_clear()


def test_a_fair_or_unmeasured_line_up_gets_no_hint(hint):
    assert hint([(6, USUAL, FAIR)]) is None
    assert hint([(6, USUAL, FOR_MAFIA)], roles={"hobo": True}) is None


def test_the_fairest_single_change_is_advised(hint):
    rows = [(6, USUAL, FOR_MAFIA), (6, "quarter", FAIR), (6, "+lawyer", {"town": 35, "mafia": 65})]
    assert hint(rows) == (
        "This line-up is lopsided: the mafia win 80% of simulated games."
        " For a fairer game, make the mafia a quarter of the players in /settings."
    )


def test_the_way_back_is_advised_too(hint):
    said = hint([(6, USUAL, FAIR), (6, "quarter", FOR_TOWN)], mafia="quarter")
    assert "the town wins 75%" in said
    assert "a third" in said


@pytest.mark.parametrize(("language", "role"), [("en", "“Lawyer”"), ("ru", "«Адвокат»")])
def test_a_role_is_named_in_the_games_language(hint, language, role):
    assert role in hint([(6, USUAL, FOR_MAFIA), (6, "+lawyer", FAIR)], language)


def test_where_no_setting_helps_another_size_may(hint):
    assert "A game of 7 players" in hint([(6, USUAL, FOR_MAFIA), (7, USUAL, FAIR)])
