"""The lobby's warning that a line-up is lopsided, and what would even it."""

from markupsafe import Markup

from bot.statistics.balance import win_rates
from bot.table.phrases import Phrase
from bot.views.renderer import Renderer
from engine import Options


def hint(renderer: Renderer, mode: str, players: int, options: Options) -> Markup | None:
    """None if the line-up is fair, or has not been measured."""
    measured = win_rates.measured(mode, players, options)
    if measured is None or measured.is_fair:
        return None
    warning = renderer.text(
        "balance.lopsided",
        side=Phrase(f"balance.{'town' if measured.town > measured.mafia else 'mafia'}_wins"),
        percent=round(100 * max(measured.town, measured.mafia) / measured.games),
    )
    advice = _better_setting(renderer, mode, players, options) or _better_size(
        mode, players, options
    )
    return warning + " " + renderer.say(advice) if advice else warning


def _better_setting(renderer: Renderer, mode: str, players: int, options: Options) -> Phrase | None:
    tried = {
        setting: win_rates.measured(mode, players, options, setting)
        for setting in win_rates.settings(mode)
    }
    gaps = {setting: found.gap for setting, found in tried.items() if found and found.is_fair}
    if not gaps:
        return None
    best = min(gaps, key=gaps.__getitem__)
    if switch := {"+": "on", "-": "off"}.get(best[0]):
        change = Phrase(f"balance.change.{switch}", role=renderer.narrator.role_name(best[1:]))
    else:
        change = Phrase(f"balance.change.{best}")
    return Phrase("balance.advice", change=change)


def _better_size(mode: str, players: int, options: Options) -> Phrase | None:
    for size in (players + 1, players - 1):
        if (found := win_rates.measured(mode, size, options)) and found.is_fair:
            return Phrase("balance.other_size", count=size)
    return None
