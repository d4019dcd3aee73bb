"""The measurements that ship with the bot."""

from dataclasses import replace

from bot.statistics.balance import win_rates
from engine import MODES, register


def test_the_table_has_a_row_for_each_of_todays_line_ups_and_no_other():
    """After a change to a line-up: `make balance ARGS=--missing`."""
    measured = [(row.mode, row.setting, row.roles) for row in win_rates.measurements()]
    assert measured == list(win_rates.line_ups_to_measure(MODES))


def test_a_line_up_that_has_changed_since_it_was_measured_has_no_rate():
    classic = MODES["classic"]
    assert win_rates.measured("classic", 12, classic.make_options())
    with register(replace(classic, entries={**classic.entries, classic.roles["snitch"]: (12,)})):
        assert win_rates.measured("classic", 12, classic.make_options()) is None
