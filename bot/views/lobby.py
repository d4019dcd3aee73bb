"""The lobby: one message, edited in place."""

from markupsafe import Markup

import engine
from bot.messages import Keyboard, Panel, Priority
from bot.table.phrases import At, Name, mode_name
from bot.table.state import Stage
from bot.views import balance, envelopes, line_up, names
from bot.views.voice import Voice, lines, paragraphs
from engine import MODES, Refused


def title(voice: Voice) -> Markup:
    setup = voice.table.setup
    return voice.text(f"lobby.title.{setup.pace}", mode=mode_name(setup.mode))


def panel(voice: Voice, to_foot: bool) -> Panel:
    table = voice.table
    is_open = table.stage == Stage.LOBBY
    outcome = "lobby.started" if table.chairs else "lobby.closed"
    return envelopes.panel(
        table,
        None,
        "lobby",
        _text(voice) if is_open else lines(title(voice), voice.text(outcome)),
        _keyboard(voice) if is_open else (),
        Priority.PROMPT if to_foot else Priority.COSMETIC,
        to_foot=to_foot,
        pinned=not table.setup.is_live,
        closing=not is_open,
    )


def _text(voice: Voice) -> Markup:
    table = voice.table
    return paragraphs(
        lines(
            title(voice),
            voice.text(f"mode.{table.setup.mode}.about"),
            voice.text("lobby.masked") if table.setup.masked else None,
        ),
        _people(voice),
        _line_up(voice),
        voice.text("lobby.deadline", deadline=At(table.timetable.deadline)),
    )


def _people(voice: Voice) -> Markup:
    table = voice.table
    players = [names.shown(guest.name) for guest in table.guests]
    if table.computer_guests:
        players.append(voice.text("lobby.computers", count=table.computer_guests))
    keeper = table.referee or table.host
    return lines(
        voice.text("lobby.players", number=table.head_count, names=voice.listed(players))
        if players
        else voice.text("lobby.empty"),
        voice.text("lobby.referee" if table.referee else "lobby.host", name=Name(keeper.name))
        if keeper
        else None,
    )


def _line_up(voice: Voice) -> Markup:
    table, setup = voice.table, voice.table.setup
    size = max(table.head_count, MODES[setup.mode].min_players)
    missing = size - table.head_count
    try:
        roles = engine.line_up(setup.mode, size, setup.options)
    except Refused as refused:
        return voice.text("lobby.bad_line_up", reason=refused)
    return lines(
        voice.text("lobby.line_up", count=size),
        line_up.by_side(voice.narrator, setup.mode, roles),
        voice.text("lobby.needs", count=missing)
        if missing
        else balance.hint(voice, setup.mode, size, setup.options),
    )


def _keyboard(voice: Voice) -> Keyboard:
    table = voice.table
    for_host = [voice.button("button.add_computer", "bots"), voice.button("button.start", "start")]
    can_referee = table.host and not table.is_guest(table.host.id)
    return (
        (voice.button("button.join", "join", style="success"),),
        tuple(for_host),
        (voice.button("button.referee", "referee"),) if can_referee else (),
    )
