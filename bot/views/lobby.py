"""The lobby: one message, edited in place."""

from markupsafe import Markup

import engine
from bot.messages import Button, Keyboard, Panel, Priority
from bot.table import casting, referees, topics
from bot.table.phrases import At, mode_name
from bot.table.state import Stage
from bot.views import addressing, balance, line_up, names, themes
from bot.views.renderer import Renderer, lines, paragraphs
from engine import MODES, Refused


def title(renderer: Renderer) -> Markup:
    setup = renderer.table.setup
    own = renderer.table.own
    return lines(
        themes.title(own) if own.title else None,
        renderer.text(f"lobby.title.{setup.pace}", mode=mode_name(setup.mode)),
    )


def topic_lines(renderer: Renderer) -> Markup:
    """What has a topic of its own."""
    table = renderer.table
    return lines(
        *(
            renderer.text(
                "topics.given", use=topics.use_name(table, use), topic=topics.name(table, use)
            )
            for use in table.topics
        )
    )


def panel(renderer: Renderer, to_foot: bool) -> Panel:
    table = renderer.table
    is_open = table.stage == Stage.LOBBY
    outcome = "lobby.started" if table.chairs else "lobby.closed"
    return addressing.panel(
        table,
        None,
        "lobby",
        _text(renderer) if is_open else lines(title(renderer), renderer.text(outcome)),
        _keyboard(renderer) if is_open else (),
        Priority.PROMPT if to_foot else Priority.COSMETIC,
        to_foot=to_foot,
        pinned=True,
        closing=not is_open,
        unhurried=True,
    )


def _text(renderer: Renderer) -> Markup:
    table = renderer.table
    return paragraphs(
        lines(
            title(renderer),
            renderer.text(f"mode.{table.setup.mode}.about"),
            renderer.text("lobby.masked") if table.setup.masked else None,
            renderer.text("casting.public") if casting.is_hand_picked(table) else None,
        ),
        _people(renderer),
        _line_up(renderer),
        renderer.text("lobby.deadline", deadline=At(table.timetable.deadline)),
    )


def _people(renderer: Renderer) -> Markup:
    table = renderer.table
    players = names.of_people([(guest.id, guest.name) for guest in table.guests])
    if table.computer_guests:
        players.append(renderer.text("lobby.computers", count=table.computer_guests))
    keepers = renderer.listed(
        names.shown(person.name) for person in table.referees or filter(None, [table.host])
    )
    return lines(
        renderer.text("lobby.players", number=table.head_count, names=renderer.listed(players))
        if players
        else renderer.text("lobby.empty"),
        renderer.text("lobby.referee" if table.referee else "lobby.host", name=keepers)
        if keepers
        else None,
    )


def _line_up(renderer: Renderer) -> Markup:
    table, setup = renderer.table, renderer.table.setup
    size = max(table.head_count, MODES[setup.mode].min_players)
    missing = size - table.head_count
    try:
        roles = engine.line_up(setup.mode, size, setup.options, table.own.plan)
    except Refused as refused:
        return renderer.text("lobby.bad_line_up", reason=refused)
    return lines(
        renderer.text("lobby.line_up", count=size),
        line_up.by_side(renderer.narrator, setup.mode, roles),
        renderer.text("lobby.needs", count=missing) if missing else None,
        # Only the line-ups that options give have been measured.
        None
        if missing or table.own.plan
        else balance.hint(renderer, setup.mode, size, setup.options),
    )


def _keyboard(renderer: Renderer) -> Keyboard:
    table = renderer.table
    for_host = [
        renderer.button("button.add_computer", "bots"),
        renderer.button("button.start", "start"),
    ]
    set_up = Button(renderer.plain("button.setup.open"), url=renderer.link("setup", table.id))
    can_referee = not all(map(table.is_guest, referees.candidates(table)))
    return (
        (renderer.button("button.join", "join", style="success"),),
        tuple(for_host),
        (renderer.button("button.referee", "referee"), set_up) if can_referee else (set_up,),
    )
