"""The measurements that ship with the bot."""

from bot.statistics.balance import win_rates
from engine import MODES, Options


def test_every_measured_line_up_can_be_dealt():
    rows = win_rates.measurements()
    assert {row.mode for row in rows} == set(MODES)
    assert all(win_rates.line_up(row.mode, row.players, Options(), row.setting) for row in rows)
