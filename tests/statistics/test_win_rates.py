"""The measurements that ship with the bot."""

from dataclasses import replace

from bot.statistics.balance import win_rates
from engine import MODES, register


def test_the_rows_are_todays_line_ups():
    """After a change to a line-up: `make balance ARGS=--missing`."""
    measured = {(row.mode, row.setting, row.roles) for row in win_rates.measurements()}
    assert measured == set(win_rates.line_ups_to_measure(MODES))


def test_no_usual_classic_or_ranked_game_is_lopsided():
    usual = [row for row in win_rates.measurements() if row.setting == win_rates.USUAL]
    assert [row for row in usual if row.mode != "quick" and not row.is_fair] == []


def test_the_usual_quick_game_is_even_from_6_to_20_players():
    for players in range(6, 21):
        row = win_rates.measured("quick", players, MODES["quick"].make_options())
        assert all(0.35 <= wins / row.games <= 0.60 for wins in (row.town, row.mafia)), players


def test_a_line_up_that_has_changed_since_it_was_measured_has_no_rate():
    classic = MODES["classic"]
    assert win_rates.measured("classic", 12, classic.make_options())
    with register(replace(classic, entries={**classic.entries, classic.roles["snitch"]: (12,)})):
        assert win_rates.measured("classic", 12, classic.make_options()) is None
