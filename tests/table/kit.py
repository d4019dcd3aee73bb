"""A game's setup without a group or an operator behind it."""

from bot.preferences.stored import Preferences, set_up


def setup_for(mode, pace="live", chosen=None, *, language="en", operator_lengths=None):
    return set_up(
        chosen or Preferences(),
        mode,
        pace,
        language=language,
        operator_lengths=operator_lengths or {},
        stock_masks=(),
        computer_names=(),
    )
