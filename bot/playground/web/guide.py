"""The hint above the chats: what the visitor can do next, in any mode and at any step."""

from dataclasses import asdict

import engine
from bot.playground.scripted import buttons_for
from bot.playground.stand_in.groups import Group
from bot.playground.stand_in.people import Person
from bot.playground.stand_in.wire import Json
from bot.table import lobby, open_moves
from bot.table.state import Stage, Table

# Enough seats for most of a mode's roles.
FULL_TABLE = 13
FIRST_MODE = next(iter(engine.MODES))


def guide(table: Table | None, group: Group, me: Person) -> Json:
    """The step that he has reached, the hint for it, and the command or button that it names."""
    if table is None:
        return {"step": "open", "hint": "open", "command": f"/newgame {FIRST_MODE}"}
    if table.stage == Stage.OVER:
        return _after_game(table)
    if table.stage == Stage.LOBBY:
        return _in_lobby(table, group, me)
    if table.timetable.pause:
        return {"step": "play", "hint": "paused", "command": "/resume"}
    return {"step": "play", "hint": _in_game(table, me)}


def free_seats(table: Table) -> int:
    """How many players the lobby lacks for a full table."""
    mode = engine.MODES[table.setup.mode]
    return max(min(max(FULL_TABLE, mode.min_players), mode.max_players) - table.head_count, 0)


def _after_game(table: Table) -> Json:
    mode, modes = table.setup.mode, list(engine.MODES)
    if not table.dealt:
        return {"step": "open", "hint": "reopen", "command": f"/newgame {mode}"}
    following = modes[(modes.index(mode) + 1) % len(modes)]
    return {"step": "again", "hint": "again", "command": f"/newgame {following}"}


def _in_lobby(table: Table, group: Group, me: Person) -> Json:
    if not table.is_guest(me.id) and not table.is_referee(me.id):
        return {"step": "join", "hint": "join", "button": _button(table, group, "join")}
    if not table.is_host(me.id):
        return {"step": "start", "hint": "wait"}
    if not table.guests:
        return {"step": "fill", "hint": "people"}
    if lobby.obstacle_to_start(table):
        return {"step": "fill", "hint": "fill", "command": f"/addbots {free_seats(table) or 1}"}
    return {"step": "start", "hint": "start", "button": _button(table, group, "start")}


def _in_game(table: Table, me: Person) -> str:
    if table.is_referee(me.id):
        return "referee"
    seat = table.seat_of(me.id)
    if seat is None or not table.is_alive(seat):
        return "switch" if table.living_sitters() else "watch"
    game = table.game
    view = engine.seat_view(game, seat)
    sent = {words[0] for words in view.moves}
    has_voted = seat in view.town.votes
    votes = open_moves.verbs_of_kind(game, seat, "vote")
    may_vote = not has_voted and any(open_moves.deadline(table, seat, verb) for verb in votes)
    # One move is enough of a role's several, and a pass stands for any but a vote for another.
    unsent = set(open_moves.menu_verbs(table, game, seat)) - sent
    commands = set(open_moves.verbs_of_kind(game, seat, "command"))
    has_moved = any(engine.PASS.words == words or words[0] not in votes for words in view.moves)
    may_move = bool(unsent & commands or (unsent and not has_moved))
    if may_vote and table.setup.masked:
        return "vote_in_private"
    if may_vote:
        return "vote_and_move" if may_move else "vote"
    if may_move:
        return "move"
    if has_voted:
        return "voted"
    return "talk" if table.stage == Stage.TALK else "nothing"


def _button(table: Table, group: Group, action: str) -> Json | None:
    messages = reversed(group.in_topic(table.place.address.topic))
    return next((asdict(key) for each in messages for key in buttons_for(each, action)), None)
